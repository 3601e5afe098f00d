#include "learning/waves.h"

#include <set>

namespace jalad::learning {
namespace {

using namespace behaviors;
using namespace std::chrono_literals;

/// A person takes this long to send off the groups of one wave.
constexpr game::Cycle wave_spread = 10s;

struct Wave {
  game::Cycle start{};
  std::vector<game::UnitId> units;
  bool opens =
      false;  ///< It outnumbered those who were still out fighting, so it reinforced nobody.
};

std::vector<Wave> find_waves(const std::vector<const Deed*>& attacks,
                             const Demonstration& demonstration) {
  std::vector<Wave> waves;
  std::set<game::UnitId> sent;
  long afield = 0;
  for (const Deed* deed : attacks) {
    const auto& view = demonstration.at(deed->when.start);
    std::erase_if(sent, [&](game::UnitId id) { return view.find(id) == nullptr; });
    for (const auto id : deed->order.actors) {
      if (sent.contains(id)) continue;
      if (waves.empty() || deed->when.start - waves.back().start > wave_spread) {
        afield = std::count_if(sent.begin(), sent.end(),
                               [&](game::UnitId other) { return !view.find(other)->idle(); });
        waves.push_back({deed->when.start});
      }
      waves.back().units.push_back(id);
      waves.back().opens = std::ssize(waves.back().units) > afield;
      sent.insert(id);
    }
  }
  return waves;
}

std::string targets_of(const Condition& success) {
  for (const auto& sensor : sensors_in(success)) {
    if (sensor.name == "enemies") return word(sensor.arguments[0]);
  }
  return "all";
}

}  // namespace

std::vector<Share> composition(const std::vector<game::UnitId>& units, const game::View& view) {
  std::map<std::string, int> counts;
  for (const auto id : units) {
    if (const auto* unit = view.find(id)) ++counts[view.rules().role_of(unit->type)];
  }
  std::vector<Share> shares;
  shares.reserve(counts.size());
  for (const auto& [role, count] : counts) shares.push_back({count, role});
  return shares;
}

bool is_reaction(const Instance& instance, const Demonstration& demonstration) {
  return instance.maintained && demonstration.holds(instance.goal, game::Cycle());
}

Step fold_attacks(const std::vector<const Deed*>& attacks, const Instance& instance,
                  const Demonstration& demonstration) {
  const auto success = demonstration.vocabulary().success(instance.goal);
  Action attack{Verb::attack, targets_of(success)};
  if (is_reaction(instance, demonstration)) {
    attack.group = {{1, "army"}};
    attack.reinforce = 1;
  } else {
    const auto waves = find_waves(attacks, demonstration);
    const Wave* opening = &waves.at(0);
    std::vector<int> followers;
    for (const auto& wave : waves) {
      if (!wave.opens) followers.push_back(static_cast<int>(wave.units.size()));
      if (wave.opens && wave.units.size() > opening->units.size()) opening = &wave;
    }
    attack.group = composition(opening->units, demonstration.at(opening->start + wave_spread));
    if (attack.group.empty()) attack.group = {{static_cast<int>(opening->units.size()), "army"}};
    // Kinds that only went with other waves are not waited for, but they do not stay at home.
    for (const auto& wave : waves) {
      for (const auto& share :
           composition(wave.units, demonstration.at(wave.start + wave_spread))) {
        const auto covers = [&](const Share& known) {
          return known.units == share.units || known.units == "army";
        };
        if (std::none_of(attack.group.begin(), attack.group.end(), covers))
          attack.group.push_back({0, share.units});
      }
    }
    std::sort(followers.begin(), followers.end());
    attack.reinforce = followers.empty() ? static_cast<int>(opening->units.size())
                                         : followers[followers.size() / 2];
  }
  const Condition none_left{{{{Call{"enemies", {attack.subject}}, Relation::equal, Term(0)}}}};
  return {Block{Flow::repeat, {{attack}}, none_left}};
}

}  // namespace jalad::learning
