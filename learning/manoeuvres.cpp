#include "learning/manoeuvres.h"

#include <algorithm>

#include "game/landmarks.h"
#include "learning/companies.h"
#include "learning/posts.h"
#include "learning/walks.h"
#include "learning/waves.h"

namespace jalad::learning {
namespace {

using namespace behaviors;
using namespace std::chrono_literals;
using game::Anchor;

/// Companies that strike within this time are one attack, and a pincer if they come this many
/// degrees apart.
constexpr game::Cycle same_attack = 25s;
constexpr int pincer_angle = 35;
/// In tiles: its arms go for what is this near to the enemy's hall, and so do not meet before that.
constexpr int heart_of_a_base = 4;
/// Standing before the enemy's base for this long is a siege, and not just gathering.
constexpr game::Cycle siege_time = 30s;
constexpr game::Cycle shortest_raid = 20s;
constexpr std::size_t longest_route = 3;
/// A company that strikes this near to a larger one is its reinforcement.
constexpr int joining_distance = 16;

Comparison reaches(const char* sensor, int amount) {
  return {Call{sensor}, Relation::at_least, Term(amount)};
}

/// It leaves when any of the things that were so in the demonstration is so again.
Condition rule_for_leaving(const Conduct& conduct, bool raid) {
  Condition rule;
  auto& reasons = rule.alternatives;
  if (conduct.recalled) {
    reasons.push_back({reaches("losses", std::max(1, conduct.losses))});
    if (raid && conduct.kills > 0) reasons.push_back({reaches("kills", conduct.kills)});
    if (conduct.odds < 100)
      reasons.push_back({{Call{"odds"}, Relation::less, Term(std::min(100, conduct.odds + 10))}});
  }
  const auto fought = conduct.recalled.value_or(conduct.end) - conduct.contact;
  if (raid) reasons.push_back({reaches("elapsed", std::max(shortest_raid, 2 * fought).count())});
  return rule;
}

bool besieges(const Waypoint& waypoint) {
  return waypoint.near_enemy && waypoint.waited >= siege_time;
}

class Cutter {
 public:
  Cutter(std::vector<Deed>& deeds, const Demonstration& demonstration)
      : deeds_(deeds),
        demonstration_(demonstration),
        outings_(find_outings(deeds, demonstration)),
        companies_(find_companies(outings_, deeds)) {}

  void cut() {
    const auto main = main_attack(companies_);
    std::vector<Company> others;
    for (const auto& company : companies_) {
      if (auto raid = raid_of(company, size_of(main))) {
        keep(std::move(*raid));
      } else {
        others.push_back(company);
      }
    }
    const auto assault = main_attack(others);
    if (auto found = assault_of(assault, others)) keep(std::move(*found));
    for (auto& walk : find_walks(outings_, deeds_, demonstration_)) keep(std::move(walk));
    const auto launch = assault.empty() ? std::nullopt : std::optional(assault[0].ordered);
    for (auto& post : find_posts(outings_, deeds_, launch, demonstration_)) keep(std::move(post));
  }

 private:
  static int size_of(const std::vector<Company>& attack) {
    int size = 0;
    for (const auto& company : attack) size += company.size();
    return size;
  }

  /// The companies of the largest attack, or of an earlier one that was nearly as large.
  static std::vector<Company> main_attack(const std::vector<Company>& companies) {
    std::vector<Company> largest;
    for (auto first = companies.begin(); first != companies.end();) {
      const auto last = std::find_if(first, companies.end(), [&](const Company& other) {
        return other.ordered - first->ordered > same_attack;
      });
      std::vector<Company> attack(std::exchange(first, last), last);
      if (3 * size_of(attack) > 4 * size_of(largest)) largest = std::move(attack);
    }
    return largest;
  }

  void keep(Finding found) {
    const auto taken = [&](std::size_t index) { return deeds_[index].manoeuvre != nullptr; };
    std::erase_if(found.deeds, taken);
    const auto manoeuvre = std::make_shared<const Manoeuvre>(std::move(found.manoeuvre));
    for (const auto index : found.deeds) deeds_[index].manoeuvre = manoeuvre;
  }

  [[nodiscard]] bool reinforces(const Company& company) const {
    const auto& view = demonstration_.at(company.ordered);
    const auto there = std::count_if(outings_.begin(), outings_.end(), [&](const Outing& other) {
      const auto* unit = view.find(other.unit);
      return unit != nullptr && !other.strikes.empty() && other.end > company.ordered &&
             deeds_[other.strikes[0]].when.start < company.ordered &&
             (steps(unit->tile, company.outings[0]->aim) <= joining_distance ||
              steps(other.aim, company.outings[0]->aim) <= joining_distance);
    });
    return there > company.size();
  }

  /// Adds the places that mattered to an attack's route, and gives the steps for those at which the
  /// company stood before the enemy.
  static std::vector<Step> approach(const Conduct& conduct, Action& attack, Finding& found) {
    std::vector<Step> steps;
    for (const auto& waypoint : conduct.waypoints) {
      if (!waypoint.aside && !besieges(waypoint)) continue;
      for (const Stop* stop : waypoint.stops)
        found.deeds.insert(found.deeds.end(), stop->deeds.begin(), stop->deeds.end());
      found.manoeuvre.when.start = std::min(found.manoeuvre.when.start, waypoint.ordered);
      std::erase(attack.route, waypoint.place);
      if (!besieges(waypoint)) {
        if (attack.route.size() == longest_route) attack.route.erase(attack.route.begin() + 1);
        attack.route.push_back(waypoint.place);
        continue;
      }
      Action hold{Verb::hold};
      // A siege blocks the way out, and from which side it was laid depends on the map.
      const bool flank = waypoint.place.anchor == Anchor::left_flank ||
                         waypoint.place.anchor == Anchor::right_flank;
      hold.place = flank ? waypoint.in_front : waypoint.place;
      hold.route = std::exchange(attack.route, {});
      steps.push_back(
          {.what = hold, .until = Condition{{{reaches("elapsed", waypoint.waited.count())}}}});
    }
    return steps;
  }

  [[nodiscard]] std::optional<Finding> raid_of(const Company& company, int main_size) const {
    if (reinforces(company)) return std::nullopt;
    const auto conduct = conduct_of(company, deeds_, demonstration_);
    const bool small = 2 * company.size() <= main_size;
    const bool ended = conduct.end < demonstration_.end();
    if (conduct.recalled ? !small && !conduct.sought_prey
                         : !small || !conduct.sought_prey || !ended)
      return std::nullopt;

    const auto targets = conduct.prey.empty() ? "all" : conduct.prey;
    Finding found{
        {.goal = Call{"raid", {targets}},
         .when = {company.ordered, std::max(company.ordered, conduct.end) + game::Cycle(1)}}};
    for (const Outing* outing : company.outings) {
      found.deeds.insert(found.deeds.end(), outing->strikes.begin(), outing->strikes.end());
      if (outing->recall && deeds_[*outing->recall].aim.verb == Verb::move)
        found.deeds.push_back(*outing->recall);
    }
    Action attack{Verb::attack, targets};
    auto steps = approach(conduct, attack, found);
    const auto aim =
        game::Landmarks(demonstration_.at(company.ordered)).explain(company.outings[0]->aim, false);
    if (aim.anchor == Anchor::enemy_mine || aim.anchor == Anchor::enemy_expansion)
      attack.place = {aim.anchor};
    steps.push_back({.what = attack, .until = rule_for_leaving(conduct, true)});
    steps.push_back({Action{Verb::withdraw}});
    found.manoeuvre.step = group_step("raiders", conduct.members, std::move(steps));
    return found;
  }

  /// As for a plain attack, so that a manoeuvre changes only the way there.
  [[nodiscard]] int reinforcements(const std::vector<Company>& attack,
                                   const std::vector<Company>& all) const {
    std::set<std::size_t> strikes;
    for (const auto& company : all) {
      for (const Outing* outing : company.outings) strikes.insert(outing->strikes[0]);
    }
    std::vector<const Deed*> orders;
    orders.reserve(strikes.size());
    for (const auto index : strikes) orders.push_back(&deeds_[index]);
    return usual_reinforcement(orders, demonstration_).value_or(size_of(attack));
  }

  /// An attack takes all who are free. So where more are than were shown, the arms grow with them.
  void share_out(std::array<Conduct, 2>& arms, game::Cycle ordered) const {
    std::map<std::string, int> sent;
    for (const auto& arm : arms) {
      for (const auto& share : arm.members) sent[share.units] += std::get<int>(share.count);
      if (!arm.waypoints.empty()) ordered = std::min(ordered, arm.waypoints.back().ordered);
    }
    for (auto& arm : arms) {
      for (auto& [count, units] : arm.members) {
        const int all = std::max(sent[units], demonstration_.vocabulary().read(
                                                  count_of(units), demonstration_.at(ordered)));
        const auto times = as_term(Call{"*", {as_term(Call{"idle", {units}}), count}});
        count = as_term(Call{"max", {count, as_term(Call{"/", {times, all}})}});
      }
    }
  }

  /// Each arm goes to its side, and waits there for the other.
  Step pincer(std::array<Conduct, 2> arms, int reinforce, Finding& found) const {
    share_out(arms, found.manoeuvre.when.start);
    const std::array<std::string, 2> names{"left", "right"};
    Block both{Flow::parallel};
    for (std::size_t i = 0; i < arms.size(); ++i) {
      Action move{Verb::move};
      move.place = {i == 0 ? Anchor::left_flank : Anchor::right_flank};
      // The flank stands for the last of its stops, however long it waited there for the other.
      for (auto& waypoint : arms[i].waypoints) {
        waypoint.aside = waypoint.aside || waypoint.near_enemy;
        waypoint.near_enemy = false;
      }
      approach(arms[i], move, found);
      if (!move.route.empty()) move.route.pop_back();
      std::erase(move.route, *move.place);
      Action wait{Verb::wait};
      wait.partners = {names[1 - i]};
      Action attack{Verb::attack, "all"};
      attack.reinforce = reinforce;
      auto thrust = attack;
      thrust.place = {.anchor = Anchor::enemy_base, .radius = heart_of_a_base};
      both.steps.push_back(
          group_step(names[i], arms[i].members, {{move}, {wait}, {thrust}, {attack}}));
    }
    return {both};
  }

  [[nodiscard]] std::optional<Finding> assault_of(std::vector<Company> attack,
                                                  const std::vector<Company>& all) const {
    if (attack.empty()) return std::nullopt;
    Finding found{{.kind = Manoeuvre::Kind::assault,
                   .when = {attack[0].ordered, std::max(attack[0].ordered + game::Cycle(1),
                                                        demonstration_.views().back().now())}}};
    for (const auto& company : attack) {
      for (const Outing* outing : company.outings) found.deeds.push_back(outing->strikes[0]);
    }
    const int reinforce = reinforcements(attack, all);
    std::stable_sort(attack.begin(), attack.end(),
                     [](const Company& a, const Company& b) { return a.size() > b.size(); });
    auto conduct = conduct_of(attack[0], deeds_, demonstration_);
    if (attack.size() > 1 && attack[1].size() > 1 && 4 * attack[1].size() >= attack[0].size()) {
      const auto other = conduct_of(attack[1], deeds_, demonstration_);
      // Those who only follow from home later are no arm of it.
      if (std::chrono::abs(other.contact - conduct.contact) <= same_attack &&
          std::abs(other.bearing - conduct.bearing) >= pincer_angle) {
        found.manoeuvre.goal = {"flank"};
        found.manoeuvre.step = pincer(conduct.bearing > other.bearing ? std::array{conduct, other}
                                                                      : std::array{other, conduct},
                                      reinforce, found);
        return found;
      }
      if (other.waypoints.size() > conduct.waypoints.size() &&
          2 * attack[1].size() >= attack[0].size())
        conduct = other;
    }

    Action order{Verb::attack, "all"};
    auto steps = approach(conduct, order, found);
    if (conduct.sought_prey) order.prefers = conduct.prey;
    if (steps.empty() && order.route.empty() && order.prefers.empty() && !conduct.recalled)
      return std::nullopt;
    // One that is to turn back sends nobody after it.
    if (!conduct.recalled) order.reinforce = reinforce;
    const bool siege = !steps.empty();
    if (siege || !order.route.empty()) found.manoeuvre.goal = {siege ? "besiege" : "flank"};
    auto members = conduct.members;
    // As with any main attack, whoever else is there goes along.
    if (siege) members.push_back({0, "army"});
    if (!siege) order.group = members;
    steps.push_back({order});
    if (conduct.recalled) steps.back().until = rule_for_leaving(conduct, false);
    found.manoeuvre.step = siege ? group_step("besiegers", members, std::move(steps)) : steps[0];
    return found;
  }

  std::vector<Deed>& deeds_;
  const Demonstration& demonstration_;
  std::vector<Outing> outings_;
  std::vector<Company> companies_;
};

int head_count(const Block& group) {
  int count = 0;
  for (const auto& share : group.members) count += std::get<int>(share.count);
  return count;
}

/// Whether two sorties went for the same thing by the same anchors, with about as many.
bool alike(const Manoeuvre& a, const Manoeuvre& b) {
  if (a.kind != Manoeuvre::Kind::sortie || b.kind != a.kind || a.goal != b.goal) return false;
  const auto anchors = [](const Manoeuvre& sortie) {
    std::vector<Anchor> all;
    for (const auto& step : std::get<Block>(sortie.step.what).steps) {
      const auto& action = std::get<Action>(step.what);
      for (const auto& place : action.route) all.push_back(place.anchor);
      if (action.place) all.push_back(action.place->anchor);
    }
    return all;
  };
  const auto [fewer, more] = std::minmax(
      {head_count(std::get<Block>(a.step.what)), head_count(std::get<Block>(b.step.what))});
  return anchors(a) == anchors(b) && more < 2 * fewer;
}

}  // namespace

bool Manoeuvre::prepares(const Condition& success, const Vocabulary& vocabulary) const {
  return kind == Kind::builders_walk || kind == Kind::post ||
         vocabulary.advances({Verb::attack}, success);
}

void find_manoeuvres(std::vector<Deed>& deeds, const Demonstration& demonstration) {
  Cutter(deeds, demonstration).cut();
}

std::vector<TimedStep> fold_manoeuvres(const std::vector<const Deed*>& deeds, bool to_the_end) {
  std::vector<const Manoeuvre*> all;
  for (const Deed* deed : deeds) {
    const auto* one = deed->manoeuvre.get();
    if (one != nullptr && one->kind != Manoeuvre::Kind::builders_walk && !game::contains(all, one))
      all.push_back(one);
  }
  std::vector<TimedStep> steps;
  std::map<std::string, int> names;
  for (auto first = all.begin(); first != all.end();) {
    const Manoeuvre& model = **first;
    const auto last = std::find_if(first + 1, all.end(),
                                   [&](const Manoeuvre* next) { return !alike(model, *next); });
    auto step = model.step;
    if (!step.name.empty() && ++names[step.name] > 1) step.name += std::to_string(names[step.name]);
    if (last - first > 1)
      step = {
          Block{.flow = Flow::repeat, .steps = {step}, .times = static_cast<int>(last - first)}};
    if (model.kind == Manoeuvre::Kind::assault && to_the_end)
      step = until_none_left(std::move(step), "all");
    steps.push_back({std::move(step), {model.when.start, last[-1]->when.end}, true, true});
    first = last;
  }
  return steps;
}

}  // namespace jalad::learning
