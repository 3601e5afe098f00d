#include "learning/posts.h"

#include <algorithm>

#include "game/landmarks.h"
#include "learning/waves.h"
#include "support/fields.h"

namespace jalad::learning {
namespace {

using namespace behaviors;
using namespace std::chrono_literals;
using game::Tile;

/// How long a soldier must stay for its stop to be a post, and if it came fighting or alone.
constexpr game::Cycle shortest_stay = 20s;
constexpr game::Cycle long_stay = 60s;
/// In tiles: soldiers this near to home are only being kept out of the way.
constexpr int doorstep = 9;
/// Stops this near to another of a post belong to it.
constexpr int post_spacing = 5;

struct Sentry {
  game::UnitId unit{};
  const Stop* stop = nullptr;
};

std::vector<std::vector<Sentry>> clustered(std::vector<Sentry> left) {
  std::vector<std::vector<Sentry>> posts;
  while (!left.empty()) {
    auto& post = posts.emplace_back(std::vector{left.back()});
    left.pop_back();
    for (std::size_t i = 0; i < post.size(); ++i) {
      std::erase_if(left, [&](const Sentry& other) {
        const bool joins = steps(other.stop->tile, post[i].stop->tile) <= post_spacing;
        if (joins) post.push_back(other);
        return joins;
      });
    }
  }
  return posts;
}

std::vector<game::UnitId> standing_at(const std::vector<Sentry>& post, game::Cycle cycle) {
  std::set<game::UnitId> units;
  for (const auto& [unit, stop] : post) {
    if (stop->stay.start <= cycle && cycle < stop->stay.end) units.insert(unit);
  }
  return {units.begin(), units.end()};
}

std::optional<Finding> post_of(const std::vector<Sentry>& post,
                               std::optional<game::Cycle> main_attack,
                               const Demonstration& demonstration) {
  Finding found{
      {.kind = Manoeuvre::Kind::post, .when = {demonstration.end(), demonstration.end()}}};
  game::Cycle fullest{};
  std::size_t most = 0;
  Tile sum;
  for (const auto& [unit, stop] : post) {
    found.deeds.insert(found.deeds.end(), stop->deeds.begin(), stop->deeds.end());
    found.manoeuvre.when.start = std::min(found.manoeuvre.when.start, stop->ordered);
    sum = sum + stop->tile;
    if (const auto size = standing_at(post, stop->stay.start).size(); size > most)
      std::tie(most, fullest) = std::pair(size, stop->stay.start);
  }
  const auto lasts = [](const Sentry& one) {
    return one.stop->held && one.stop->stay.end - one.stop->stay.start >= long_stay;
  };
  if (most < 2 && std::none_of(post.begin(), post.end(), lasts)) return std::nullopt;

  const auto& view = demonstration.at(fullest);
  const int count = static_cast<int>(post.size());
  Action hold{Verb::hold};
  hold.place = game::Landmarks(view).explain({sum.x / count, sum.y / count}, true);
  found.manoeuvre.goal = {"hold", {support::name_of(hold.place->anchor)}};
  const auto members = composition(standing_at(post, fullest), view);
  const bool guards = main_attack && 2 * standing_at(post, *main_attack).size() > most &&
                      2 * standing_at(post, *main_attack + long_stay / 2).size() > most;
  if (!guards) hold.group = members;
  found.manoeuvre.step = guards ? group_step("guards", members, {{hold}}) : Step{hold};
  return found;
}

}  // namespace

Step group_step(std::string name, std::vector<Share> members, std::vector<Step> steps) {
  return {Block{.flow = Flow::group, .steps = std::move(steps), .members = std::move(members)},
          std::move(name)};
}

std::vector<Finding> find_posts(const std::vector<Outing>& outings, const std::vector<Deed>& deeds,
                                std::optional<game::Cycle> main_attack,
                                const Demonstration& demonstration) {
  std::vector<Sentry> sentries;
  for (const auto& outing : outings) {
    for (const auto& stop : outing.stops) {
      const auto& view = demonstration.at(stop.ordered);
      if (!deeds[stop.deeds[0]].manoeuvre && view.type(*view.find(outing.unit)).is_soldier() &&
          stop.stay.end - stop.stay.start >=
              (stop.marched || stop.held ? shortest_stay : long_stay) &&
          (stop.held || (!stop.homeward && steps(stop.tile, view.home()) > doorstep)))
        sentries.push_back({outing.unit, &stop});
    }
  }
  std::vector<Finding> found;
  for (const auto& post : clustered(std::move(sentries))) {
    if (auto one = post_of(post, main_attack, demonstration)) found.push_back(std::move(*one));
  }
  return found;
}

}  // namespace jalad::learning
