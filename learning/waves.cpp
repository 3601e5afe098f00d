#include "learning/waves.h"

#include <set>

#include "behaviors/unit_class.h"
#include "learning/landings.h"

namespace jalad::learning {
namespace {

using namespace behaviors;
using namespace std::chrono_literals;

/// A person takes this long to send off the groups of one wave.
constexpr game::Cycle wave_spread = 10s;
constexpr game::Cycle landing_spread = 30s;
/// Orders to defend that are farther apart answer different alarms.
constexpr game::Cycle alarm_pause = 30s;
/// Soldiers this near to home could have been sent, and sending this share of them is sending all.
constexpr int at_home = 20;
constexpr int nearly_all = 60;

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
      if (waves.empty() ||
          deed->when.start - waves.back().start > (deed->ferry ? landing_spread : wave_spread)) {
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

std::string targets_of(const Call& goal, const Vocabulary& vocabulary) {
  for (const auto& sensor : sensors_in(vocabulary.success(goal))) {
    if (sensor.name == "enemies") return word(sensor.arguments[0]);
  }
  const bool named = vocabulary.goal(goal.name).is_deed() && !goal.arguments.empty() &&
                     UnitClass(vocabulary.rules(), word(goal.arguments[0])).valid();
  return named ? word(goal.arguments[0]) : "all";
}

int median(std::vector<int> numbers) {
  std::sort(numbers.begin(), numbers.end());
  return numbers.at(numbers.size() / 2);
}

/// What was sent against one alarm, and what could have been.
struct Response {
  game::Cycle start{};
  std::set<game::UnitId> soldiers;
  std::set<game::UnitId> workers;
  int at_hand = 0;
  bool waited = false;  ///< The threat and some soldiers had both been there for a while.
};

std::vector<Response> find_responses(const std::vector<const Deed*>& attacks,
                                     const Demonstration& demonstration) {
  const auto at_hand = [](const game::View& view) {
    return game::count_if(view.own(), [&](const game::Unit& unit) {
      return view.type(unit).is_soldier() && unit.idle() &&
             steps(unit.tile, view.home()) <= at_home &&
             nearest_victim(view, unit, view.threats()) != nullptr;
    });
  };
  std::vector<Response> responses;
  game::Cycle last{};
  for (const Deed* deed : attacks) {
    const auto now = deed->when.start;
    const auto& view = demonstration.at(now);
    if (responses.empty() || now - last > alarm_pause) {
      const int before = at_hand(demonstration.at(now - wave_spread));
      responses.push_back({now, {}, {}, at_hand(view), before > 0 && before < at_hand(view)});
    }
    last = now;
    for (const auto id : deed->order.actors) {
      const auto* unit = view.find(id);
      if (unit != nullptr && now - responses.back().start <= wave_spread)
        (view.type(*unit).is_worker() ? responses.back().workers : responses.back().soldiers)
            .insert(id);
    }
  }
  return responses;
}

/// A habit counts only if it showed in every alarm.
void fold_defense(const std::vector<const Deed*>& attacks, const Demonstration& demonstration,
                  Action& attack) {
  int least = game::most_food;
  int share = 0;
  int workers = game::most_food;
  for (const auto& response : find_responses(attacks, demonstration)) {
    const int sent = static_cast<int>(response.soldiers.size());
    least = std::min(least, response.waited ? std::min(sent, response.at_hand) : 1);
    share = std::max(share, response.at_hand > 0 ? 100 * sent / response.at_hand : 100);
    workers = std::min(workers, response.workers.size() > response.soldiers.size()
                                    ? static_cast<int>(response.workers.size())
                                    : 0);
  }
  attack.group = {{std::max(1, least), "army"}};
  if (workers > 0) {
    attack.group = {{workers, "worker"}};
    attack.share = 0;
  } else if (share < nearly_all) {
    attack.share = share;
  } else {
    attack.reinforce = 1;
  }
}

/// How many workers were usually left at their work when a wave of them had gone.
int workers_kept(const std::vector<Wave>& waves, const Demonstration& demonstration) {
  std::vector<int> kept;
  std::set<game::UnitId> sent;
  for (const auto& wave : waves) {
    sent.insert(wave.units.begin(), wave.units.end());
    const auto& view = demonstration.at(wave.start);
    kept.push_back(game::count_if(view.own(), [&](const game::Unit& unit) {
      return view.type(unit).is_worker() && !sent.contains(unit.id);
    }));
  }
  return median(kept);
}

}  // namespace

std::vector<Share> composition(const std::vector<game::UnitId>& units, const game::View& view) {
  return roles_of(
      game::only(view.own(),
                 [&](const game::Unit& unit) { return game::contains(units, unit.id); }),
      view.rules());
}

std::vector<Share> roles_of(const game::Units& units, const game::Rules& rules) {
  std::map<std::string, int> counts;
  for (const auto* unit : units) ++counts[rules.role_of(unit->type)];
  std::vector<Share> shares;
  shares.reserve(counts.size());
  for (const auto& [role, count] : counts) shares.push_back({count, role});
  return shares;
}

bool is_reaction(const Instance& instance, const Demonstration& demonstration) {
  return instance.maintained && demonstration.holds(instance.goal, game::Cycle());
}

std::optional<int> usual_reinforcement(const std::vector<const Deed*>& attacks,
                                       const Demonstration& demonstration) {
  std::vector<int> followers;
  for (const auto& wave : find_waves(attacks, demonstration)) {
    if (!wave.opens) followers.push_back(static_cast<int>(wave.units.size()));
  }
  return followers.empty() ? std::nullopt : std::optional(median(followers));
}

Step fold_attacks(const std::vector<const Deed*>& attacks, const Instance& instance,
                  const Demonstration& demonstration) {
  Action attack{Verb::attack, targets_of(instance.goal, demonstration.vocabulary())};
  if (is_reaction(instance, demonstration)) {
    fold_defense(attacks, demonstration, attack);
  } else {
    const auto waves = find_waves(attacks, demonstration);
    const Wave* opening = &waves.at(0);
    for (const auto& wave : waves) {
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
    attack.reinforce = usual_reinforcement(attacks, demonstration)
                           .value_or(static_cast<int>(opening->units.size()));
    // Workers that only went with other waves were caught up in a fight, and do stay at home.
    if (attack.group.size() > 1) std::erase(attack.group, Share{0, "worker"});
    if (std::any_of(attack.group.begin(), attack.group.end(),
                    [](const Share& share) { return share.units == "worker"; }))
      attack.keeps = workers_kept(waves, demonstration);
    add_ferries(attack, attacks);
  }
  if (!demonstration.vocabulary().goal(instance.goal.name).is_deed())
    return until_none_left({attack}, word(attack.subject));
  if (!instance.maintained) attack.reinforce.reset();
  return {attack};
}

Step until_none_left(Step step, const std::string& targets) {
  const Condition none_left{{{{Call{"enemies", {targets}}, Relation::equal, Term(0)}}}};
  return {Block{Flow::repeat, {std::move(step)}, none_left}};
}

}  // namespace jalad::learning
