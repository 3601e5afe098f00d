#include "arena/teaching/places.h"

#include "adaptation/places.h"
#include "behaviors/print.h"
#include "game/walls.h"
#include "support/fields.h"

namespace jalad::arena {
namespace {

using game::Anchor;
using support::Json;
using support::to_json;

/// Those that the map really has.
Json::Array anchors_of(const game::Landmarks& landmarks) {
  std::vector<game::Place> places{{Anchor::base}, {Anchor::mine}};
  for (int skipped = 0; skipped < std::ssize(landmarks.expansions()); ++skipped)
    places.push_back({Anchor::expansion, skipped});
  if (landmarks.own_choke() != nullptr) places.push_back({Anchor::choke});
  places.insert(places.end(), {{Anchor::way, 50}, {Anchor::left_flank}, {Anchor::right_flank}});
  if (landmarks.enemy_choke() != nullptr) places.push_back({Anchor::enemy_choke});
  places.insert(places.end(), {{Anchor::enemy_mine}, {Anchor::enemy_base}});
  Json::Array anchors;
  for (const auto& place : places)
    anchors.push_back(
        to_json(landmarks.locate(place).tile).set("place", behaviors::to_text(place)));
  return anchors;
}

/// Each row as pairs of a region and how many tiles in a row have it.
Json::Array region_rows(const game::Grid<int>& regions) {
  Json::Array rows;
  for (int y = 0; y < regions.height(); ++y) {
    std::vector<int> runs;
    for (int x = 0; x < regions.width(); ++x) {
      if (x == 0 || regions[{x, y}] != regions[{x - 1, y}])
        runs.insert(runs.end(), {regions[{x, y}], 0});
      ++runs.back();
    }
    rows.push_back(to_json(runs));
  }
  return rows;
}

std::optional<game::Tile> destination_of(const behaviors::Action& action,
                                         const game::Landmarks& landmarks,
                                         std::vector<game::Box>& taken) {
  const auto& view = landmarks.view();
  if (action.place) return landmarks.locate(*action.place).tile;
  if (action.verb == behaviors::Verb::withdraw) return view.home();
  if (action.verb == behaviors::Verb::attack)
    return behaviors::word(action.subject) != "threat" ? std::optional(landmarks.enemy_base())
                                                       : std::nullopt;
  if (!action.site) return std::nullopt;
  support::Random random;
  const auto building = action.verb == behaviors::Verb::build
                            ? view.resolve(behaviors::word(action.subject))
                            : std::nullopt;
  const auto site =
      adaptation::best_place(action.site, building, game::Survey(view, taken), view, random);
  if (site && building) taken.push_back({*site, view.rules()[*building].size});
  return site;
}

/// `from` is where a group has come to.
void add_places(const std::vector<behaviors::Step>& steps, game::Tile* from,
                const game::Landmarks& landmarks, std::vector<game::Box>& taken,
                Json::Array& found) {
  for (const auto& step : steps) {
    if (const auto* block = std::get_if<behaviors::Block>(&step.what)) {
      auto start = landmarks.view().home();
      auto* inner = block->flow == behaviors::Flow::group ? &start : from;
      const bool choice = block->flow == behaviors::Flow::choice;
      auto fork = from != nullptr ? *from : start;
      add_places(choice ? branch(*block, true) : block->steps, inner, landmarks, taken, found);
      if (choice)
        add_places(branch(*block, false), from != nullptr ? &fork : nullptr, landmarks, taken,
                   found);
    }
    const auto* action = std::get_if<behaviors::Action>(&step.what);
    const auto tile = action != nullptr ? destination_of(*action, landmarks, taken) : std::nullopt;
    if (!tile) continue;
    std::vector<game::Tile> route;
    if (action->verb != behaviors::Verb::build) {
      route = {from != nullptr ? std::exchange(*from, *tile) : landmarks.view().home()};
      for (const auto& place : action->route) route.push_back(landmarks.locate(place).tile);
      route.push_back(*tile);
    }
    found.push_back(
        to_json(*tile)
            .set("step", behaviors::without_clauses(headline(step)))
            .set("verb", support::name_of(action->verb))
            .set("route", to_json(route))
            .set("wall", to_json(action->across ? barrier_at(*action->place, landmarks).open
                                                : std::vector<game::Tile>())));
  }
}

}  // namespace

Json terrain_report(const game::State& start, const game::Rules& rules) {
  const auto& geography = start.terrain->geography();
  Json::Array bases;
  for (const auto& player : start.players) {
    const game::View view(start, rules, player.slot);
    if (player.slot == game::neutral_slot || view.own().empty()) continue;
    const game::Landmarks landmarks(view);
    bases.push_back(Json::object({{"slot", player.slot},
                                  {"way", to_json(landmarks.way())},
                                  {"anchors", anchors_of(landmarks)}}));
  }
  return Json::object({{"islands", geography.islands},
                       {"regions", to_json(geography.regions)},
                       {"region_rows", region_rows(geography.region_at)},
                       {"chokes", to_json(geography.chokes)},
                       {"bases", std::move(bases)}});
}

Json::Array places_report(const std::vector<behaviors::Behavior>& behaviors,
                          const game::View& view) {
  const game::Landmarks landmarks(view);
  Json::Array found;
  std::vector<game::Box> taken;
  for (const auto& behavior : behaviors)
    add_places(behavior.body, nullptr, landmarks, taken, found);
  return found;
}

}  // namespace jalad::arena
