#include "planexec/htn/relaxation.h"

#include <algorithm>

namespace jalad::htn {

std::vector<int> Relaxation::costs(const std::vector<Atom>& facts) const {
  std::vector<int> cost(atoms, unreachable);
  for (const Atom fact : facts) cost[fact] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto& [needs, adds] : operators) {
      int sum = 1;
      for (const Atom need : needs) sum = std::min(unreachable, sum + cost[need]);
      for (const Atom added : adds) {
        changed = changed || sum < cost[added];
        cost[added] = std::min(cost[added], sum);
      }
    }
  }
  return cost;
}

}  // namespace jalad::htn
