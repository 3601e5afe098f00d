#include "learning/recognition.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "behaviors/unit_class.h"
#include "game/landmarks.h"
#include "game/spatial.h"
#include "learning/answers.h"
#include "learning/manoeuvres.h"
#include "learning/outings.h"
#include "support/fields.h"

namespace jalad::learning {
namespace {

using namespace std::chrono_literals;
using namespace behaviors;
using game::Resource;
using game::Type;
using game::Unit;

/// Training no worker for this long ends a stage of the economy.
constexpr game::Cycle long_pause = 60s;
constexpr std::size_t most_stages = 3;
/// In tiles, around a threat or one of our buildings.
constexpr int neighborhood = 10;

class Recognizer {
 public:
  Recognizer(const std::vector<Deed>& deeds, const Demonstration& demonstration)
      : labels(deeds.size()),
        deeds_(deeds),
        demonstration_(demonstration),
        vocabulary_(demonstration.vocabulary()),
        rules_(vocabulary_.rules()) {
    find_manoeuvres_and_answers();
    find_economy();
    find_food();
    find_gathering();
    find_army();
    find_fleet();
    find_spells();
    find_projects();
    find_fights();
    find_means();
    find_builders_walks();
    find_authors_goals();
  }

  std::vector<Labels> labels;

 private:
  using Indices = std::vector<std::size_t>;

  [[nodiscard]] const game::View& view(std::size_t i) const {
    return demonstration_.at(deeds_[i].when.start);
  }

  /// The deeds without a label so far that pass a test.
  [[nodiscard]] Indices open(auto&& test) const {
    Indices found;
    for (std::size_t i = 0; i < deeds_.size(); ++i) {
      if (labels[i].empty() && test(deeds_[i])) found.push_back(i);
    }
    return found;
  }
  [[nodiscard]] Indices making(auto&& test) const {
    return open(
        [&](const Deed& deed) { return deed.order.product && test(rules_[*deed.order.product]); });
  }

  /// The most of a class that there ever were, or that one of these deeds was to make it.
  [[nodiscard]] int peak(const std::string& units, const Indices& makers) const {
    const auto count = [&](const game::View& state) {
      return vocabulary_.read(count_of(units), state);
    };
    int most = 0;
    for (const auto& state : demonstration_.views()) most = std::max(most, count(state));
    for (const auto i : makers) most = std::max(most, count(view(i)) + 1);
    return most;
  }

  /// An author's goal of the same name means something else, and then `otherwise` is all there is.
  [[nodiscard]] Labels with_deed(Labels otherwise, const Call& goal) const {
    const auto& definition = vocabulary_.goal(goal.name);
    if (definition.is_deed() && definition.parameters.size() == goal.arguments.size())
      otherwise.push_back(goal);
    return otherwise.empty() ? Labels{win_goal()} : otherwise;
  }

  void find_manoeuvres_and_answers() {
    for (std::size_t i = 0; i < deeds_.size(); ++i) {
      const auto& deed = deeds_[i];
      if (deed.in_wall && rules_[*deed.order.product].supply > 0)
        labels[i] = with_deed({}, {"wall"});
      if (!deed.manoeuvre || deed.manoeuvre->kind == Manoeuvre::Kind::builders_walk) continue;
      if (deed.manoeuvre->kind == Manoeuvre::Kind::assault) labels[i] = {{"destroy", {"all"}}};
      if (deed.manoeuvre->goal) labels[i] = with_deed(labels[i], *deed.manoeuvre->goal);
    }
    for (const auto& [goal, indices] : find_answers(deeds_, demonstration_)) {
      for (const auto i : indices) labels[i] = {{goal}};
    }
  }

  /// Sending a worker ahead is the first part of building there.
  void find_builders_walks() {
    for (auto i = deeds_.size(); i-- > 0;) {
      if (deeds_[i].manoeuvre && deeds_[i].manoeuvre->kind == Manoeuvre::Kind::builders_walk)
        labels[i] = labels[deeds_[i].manoeuvre->building];
    }
  }

  /// Workers, in stages that end at the longest pauses, and the first hall.
  void find_economy() {
    const auto workers = making([](const Type& type) { return type.is_worker(); });
    struct Stage {
      game::Cycle pause;
      int reached;
    };
    std::vector<Stage> stages;
    int reached = 0;
    game::Cycle busy_until{};
    for (const auto i : workers) {
      const auto pause = deeds_[i].when.start - busy_until;
      if (reached > 0 && deeds_[i].count > reached && pause > long_pause)
        stages.push_back({pause, reached});
      reached = std::max(reached, deeds_[i].count);
      busy_until = std::max(busy_until, deeds_[i].when.end);
    }
    std::stable_sort(stages.begin(), stages.end(),
                     [](const Stage& a, const Stage& b) { return a.pause > b.pause; });
    while (stages.size() >= most_stages) stages.pop_back();
    std::set<int> sizes{reached};
    for (const auto& stage : stages) sizes.insert(stage.reached);
    auto size = sizes.begin();
    for (const auto i : workers) {
      while (deeds_[i].count > *size) ++size;
      labels[i] = {{"economy", {*size}}};
    }
    for (const auto i : making([](const Type& type) { return type.is_hall(); })) {
      if (deeds_[i].aim.verb != Verb::build) continue;
      if (deeds_[i].count > 1) {
        labels[i] = {{"expand", {deeds_[i].count}}};
        continue;
      }
      if (!workers.empty() && i < workers[0]) labels[i] = {labels[workers[0]][0]};
      labels[i].push_back(have_goal(1, deeds_[i].aim.subject));
    }
  }

  /// A farm shows that the food to spare was not enough. An early margin and a later one cover
  /// three quarters of the farms; the rest were more than was needed.
  void find_food() {
    const auto farms = making([](const Type& type) { return type.supply > 0 && !type.is_hall(); });
    if (farms.empty()) return;
    std::vector<int> margins;
    for (const auto i : farms) margins.push_back(std::max(1, view(i).spare_food() + 1));
    auto sorted = margins;
    std::sort(sorted.begin(), sorted.end());
    const int later = sorted[sorted.size() * 3 / 4];
    int margin = std::min(later, margins[0]);
    for (std::size_t k = 0; k < farms.size(); ++k) {
      if (margins[k] > later) continue;
      if (margins[k] > margin) margin = later;
      labels[farms[k]] = {food_goal(margin)};
    }
  }

  /// Each resource gets the share of the workers that it had over the game.
  void find_gathering() {
    find_cutting();
    std::map<Resource, double> time;
    for (const auto& state : demonstration_.views()) {
      for (const auto resource : {Resource::gold, Resource::wood})
        time[resource] += gatherers(state, resource);
    }
    const double each =
        peak("worker", {}) / std::max(1.0, time[Resource::gold] + time[Resource::wood]);
    for (const auto i : open([](const Deed& deed) { return deed.aim.verb == Verb::harvest; })) {
      const auto resource = support::parse_named<Resource>(deeds_[i].aim.subject);
      if (time[resource] > 0)
        labels[i] = {gather_goal(resource, std::max<int>(1, std::lround(time[resource] * each)))};
    }
  }

  /// Felling the trees that stood in the way, if the way did open.
  void find_cutting() {
    const auto& views = demonstration_.views();
    if (game::enemy_reachable(views[0])) return;
    const auto opened = demonstration_.next_success(open_path_goal(), views[0].now());
    if (!opened || demonstration_.at(*opened).enemies().empty()) return;
    for (const auto i : open([&](const Deed& deed) {
           return deed.aim == Aim{Verb::harvest, "wood"} && deed.order.tile &&
                  deed.when.start < *opened;
         })) {
      if (game::contains(game::trees_in_the_way(view(i)), *deeds_[i].order.tile))
        labels[i] = {open_path_goal()};
    }
  }

  /// An army that was still growing at the end shows no limit but all that was trained for it.
  void find_army() {
    const auto soldiers = making([](const Type& type) { return type.is_soldier(); });
    if (soldiers.empty()) return;
    int size = peak("army", soldiers);
    const auto late = soldiers.begin() + std::ssize(soldiers) * 3 / 4;
    const auto near_peak = [&](std::size_t i) {
      return 4 * (vocabulary_.read(count_of("army"), view(i)) + 1) >= 3 * size;
    };
    if (std::none_of(soldiers.begin(), soldiers.begin() + std::ssize(soldiers) / 2, near_peak) &&
        std::any_of(late, soldiers.end(), near_peak))
      size = std::max(size, static_cast<int>(soldiers.size()));
    for (const auto i : soldiers) labels[i] = {{"army", {size}}};
  }

  /// Tankers, warships and transports, and what the warships attacked.
  void find_fleet() {
    const auto oil = open([](const Deed& deed) { return deed.aim == Aim{Verb::harvest, "oil"}; });
    int hauling = 0;
    for (const auto& state : demonstration_.views())
      hauling = std::max(hauling, gatherers(state, Resource::oil));
    for (const auto i : hauling > 0 ? oil : Indices())
      labels[i] = {gather_goal(Resource::oil, hauling)};

    const auto warships = making([](const Type& type) { return type.is_warship(); });
    const Call fleet{"fleet", {warships.empty() ? 0 : peak("warship", warships)}};
    const bool ours = vocabulary_.goal("fleet").parameters.size() == 1 &&
                      vocabulary_.success(fleet) ==
                          at_least({{count_of("warship"), std::get<int>(fleet.arguments[0])}});
    for (const auto i : warships)
      labels[i] = {ours ? fleet : have_goal(deeds_[i].count, deeds_[i].aim.subject)};
    const auto transports =
        making([](const Type& type) { return type.is_ship() && type.seats > 0; });
    for (const auto i : transports)
      labels[i] = {have_goal(peak(deeds_[i].aim.subject, transports), deeds_[i].aim.subject)};

    for (const auto i : open([](const Deed& deed) { return deed.aim.verb == Verb::attack; })) {
      if (deeds_[i].ferry) {
        labels[i] = {{"destroy", {"all"}}};
      } else if (view(i).type(*view(i).find(deeds_[i].order.actors[0])).is_ship()) {
        labels[i] = with_deed({}, {"shell"});
      }
    }
  }

  void find_spells() {
    for (const auto i : open([](const Deed& deed) { return casts(deed.aim.verb); }))
      labels[i] = with_deed({}, {"use", {deeds_[i].aim.subject}});
    for (const auto i : open([](const Deed& deed) { return deed.aim.verb == Verb::breach; }))
      labels[i] = {open_path_goal()};
  }

  /// Towers, research, and the other buildings.
  void find_projects() {
    const auto towers = making([](const Type& type) { return type.is_building() && type.weapon; });
    const int most = peak("defense", towers);
    for (const auto i : towers) labels[i] = {{"fortify", {most}}};
    for (const auto i : making([](const Type& type) { return type.kind == game::Kind::upgrade; }))
      labels[i] = {{"research", {deeds_[i].aim.subject}}};
    for (const auto i : making([](const Type& type) {
           return type.is_building() && !type.built_on && !type.wall &&
                  (type.supply == 0 || type.is_hall());
         })) {
      // A tower that is about to be armed is a part of that.
      const auto armed = std::find_if(towers.begin(), towers.end(), [&](std::size_t other) {
        return deeds_[other].order.actors[0] == deeds_[i].made;
      });
      labels[i] = armed != towers.end() ? labels[*armed]
                                        : Labels{have_goal(deeds_[i].count, deeds_[i].aim.subject)};
    }
  }

  void find_fights() {
    for (const auto i : open([](const Deed& deed) { return deed.aim.verb == Verb::attack; })) {
      const auto& state = view(i);
      const auto& order = deeds_[i].order;
      const Unit* target = order.target ? state.find(*order.target) : nullptr;
      const auto place = target != nullptr ? target->tile : order.tile;
      if (!place || (target != nullptr && !game::contains(state.enemies(), target))) continue;
      const auto any_near = [&](const game::Units& units) {
        return game::count_if(units, [&](const Unit& unit) {
                 return steps(unit.tile, *place) <= neighborhood;
               }) > 0;
      };
      if (any_near(UnitClass(rules_, "threat").enemies(state)) && on_our_side(*place, state)) {
        labels[i] = {{"defend"}};
      } else if (state.type(*state.find(order.actors[0])).is_worker()
                     ? !on_our_side(*place, state)
                     : any_near(UnitClass(rules_, "building").enemies(state)) ||
                           !on_our_side(*place, state) ||
                           !any_near(UnitClass(rules_, "building").own(state))) {
        labels[i] = {{"destroy", {"all"}}};
      }
    }
  }

  /// A building belongs to the plan of the first later goal that could not do without it.
  void find_means() {
    for (std::size_t i = 0; i < deeds_.size(); ++i) {
      if (labels[i].size() != 1 || labels[i][0].name != "have" || deeds_[i].count > 1) continue;
      for (std::size_t later = i + 1; later < deeds_.size(); ++later) {
        if (labels[later].empty() || !deeds_[later].order.product ||
            labels[later][0].name == "have" || labels[later][0].name == "economy" ||
            !rules_.leads_to(*deeds_[i].order.product, *deeds_[later].order.product))
          continue;
        const auto& trigger = vocabulary_.goal(labels[later][0].name).when;
        // What stood before the enemy gave cause for an answer is no part of it, even if rebuilt.
        const auto first = std::find_if(deeds_.begin(), deeds_.end(), [&](const Deed& deed) {
          return deed.aim == deeds_[i].aim;
        });
        if (!demonstration_.holds(labels[later][0], deeds_[i].when.start) &&
            (!trigger || vocabulary_.holds(*trigger, view(first - deeds_.begin()))))
          labels[i].insert(labels[i].begin(), labels[later][0]);
        break;
      }
    }
  }

  /// The trace's own goals cover what advanced them before they came true. Those with parameters
  /// need a mark to give the numbers.
  void find_authors_goals() {
    for (const auto& goal : demonstration_.goals()) {
      if (!goal.parameters.empty() || demonstration_.holds({goal.name}, {})) continue;
      const auto met = demonstration_.next_success({goal.name}, {});
      for (std::size_t i = 0; met && i < deeds_.size() && deeds_[i].when.start < *met; ++i) {
        if (vocabulary_.advances(deeds_[i].aim, goal.success))
          labels[i].insert(labels[i].begin(), {goal.name});
      }
    }
  }

  const std::vector<Deed>& deeds_;
  const Demonstration& demonstration_;
  const Vocabulary& vocabulary_;
  const game::Rules& rules_;
};

}  // namespace

std::vector<Labels> recognize_goals(const std::vector<Deed>& deeds,
                                    const Demonstration& demonstration) {
  return Recognizer(deeds, demonstration).labels;
}

}  // namespace jalad::learning
