#include "planexec/orders/executors.h"

#include "game/spatial.h"
#include "planexec/orders/casting.h"
#include "planexec/orders/cutting.h"
#include "planexec/orders/errands.h"
#include "planexec/orders/fighting.h"
#include "planexec/orders/gathering.h"
#include "planexec/orders/marches.h"
#include "planexec/orders/production.h"

namespace jalad::planexec {

const Executor& executor_of(behaviors::Verb verb) {
  using enum behaviors::Verb;
  constexpr Executor production{update_production, [](const Turn& turn, const Node& node) {
                                  return makes_something(turn, node) && production_done(turn, node);
                                }};
  constexpr Executor opening{
      update_cut, [](const Turn& turn, const Node&) { return enemy_reachable(turn.view); }};
  static const std::map<behaviors::Verb, Executor> all{
      {build, production},
      {train, production},
      {upgrade, production},
      {research, production},
      {harvest, {update_harvest, harvest_done}},
      {attack, {update_attack, attack_done}},
      {repair, {update_errand}},
      {cut, opening},
      {breach, opening},
      {cast, {update_cast}},
      {autocast, {update_cast}},
      {move, {update_move}},
      {patrol, {update_errand}},
      {hold, {update_hold}},
      {withdraw, {update_move}},
      {wait, {update_wait}},
  };
  return all.at(verb);
}

}  // namespace jalad::planexec
