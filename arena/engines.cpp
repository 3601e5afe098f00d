#include "arena/engines.h"

#include "arena/match/seating.h"
#include "arena/match/triggered_game.h"
#include "arena/teaching/recording.h"
#include "simulator/simulator.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/stratagus.h"

namespace jalad::arena {
namespace {

std::unique_ptr<game::Engine> start_builtin(const game::Setup& setup,
                                            const EngineContext& context) {
  const Slots slots{setup.seats[0].slot, setup.seats[1].slot};
  auto map = context.maps.read(setup.map, context.rules, setup.slots());
  if (!setup.others.empty())
    check_start(map.start, setup.slots(), wargus_files::map_name(setup.map));
  const auto leaves_out = [warn = context.warn,
                           name = wargus_files::map_name(setup.map)](const std::string& what) {
    warn(fmt::format("{}: the built-in engine leaves out {}", name, what));
  };
  auto missing = simulator::left_out(map.start, slots, context.rules);
  missing.insert(missing.end(), map.left_out.begin(), map.left_out.end());
  if (!missing.empty()) leaves_out(support::join(missing, " and "));
  if (setup.resources) {
    for (auto& player : map.start.players) player.stock = amounts(*setup.resources);
  }
  if (const auto* first = context.first_beat; first != nullptr) {
    map.start.terrain = first->terrain;
    map.start.units = first->units;
    for (auto& player : map.start.players)
      player.researched = first->player(player.slot).researched;
  }
  simulator::Simulator game(context.rules, map.start, setup);
  if (setup.difficulty) game.set_difficulty(*setup.difficulty);
  if (setup.difficulty && *setup.difficulty <= simulator::Simulator::last_fair_difficulty)
    context.warn(
        fmt::format("on the built-in engine, --difficulty {} changes nothing", *setup.difficulty));
  if (!map.has_triggers) return std::make_unique<simulator::Simulator>(std::move(game));
  return std::make_unique<TriggeredGame>(
      std::move(game), wargus_files::Triggers(setup.map, context.rules, slots[0]), leaves_out);
}

std::unique_ptr<game::Engine> resume_builtin(const std::string& saved,
                                             const EngineContext& context) {
  return std::make_unique<simulator::Simulator>(context.rules, saved);
}

/// When neither Jalad nor Stratagus can load a map, Jalad's reader has the better message.
void blame_map(const support::Path& map, const EngineContext& context) {
  try {
    context.maps.read(map, context.rules);
  } catch (const support::InputError& error) {
    throw support::InputError("{}\nStratagus could not start this map either.",
                              support::split(error.what(), '\n').at(0));
  }
}

std::unique_ptr<game::Engine> start_stratagus(const game::Setup& setup,
                                              const EngineContext& context) {
  auto installation = context.installation;
  installation.watch |= std::ranges::any_of(setup.all_seats(), &game::Seat::person);
  const auto map = context.maps.read_if_possible(setup.map, context.rules);
  if (map && map->changes_rules)
    context.warn(fmt::format(
        "{}: the map changes what units cost or can do, and the rules in use do not say so",
        wargus_files::map_name(setup.map)));
  std::unique_ptr<stratagus_bridge::Stratagus> engine;
  try {
    engine = std::make_unique<stratagus_bridge::Stratagus>(installation, context.rules, setup);
  } catch (const support::EngineError&) {
    if (!map) blame_map(setup.map, context);
    throw;
  }
  if (const auto warning = engine->greeting().difference_from(context.rules))
    context.warn(*warning);
  return engine;
}

Report record_on_stratagus(const Fixture& fixture, const game::Setup& setup,
                           const EngineContext& context) {
  return record_natively(fixture, setup, context.installation, context.rules);
}

support::Registry<EngineKind> standard_engines() {
  support::Registry<EngineKind> engines("engine");
  engines.add(builtin_engine, std::make_shared<EngineKind>(EngineKind{.title = "Built-in",
                                                                      .can = {.handicaps = true},
                                                                      .start = start_builtin,
                                                                      .resume = resume_builtin}));
  engines.add(real_engine, std::make_shared<EngineKind>(EngineKind{
                               .title = "Stratagus",
                               .can = {.stock_ais = true, .window = true, .replays = true},
                               .start = start_stratagus,
                               .require_installed = stratagus_bridge::require_installed,
                               .record_natively = record_on_stratagus}));
  return engines;
}

}  // namespace

support::Registry<EngineKind>& known_engines() {
  static auto engines = standard_engines();
  return engines;
}

std::string engine_that_can(bool Abilities::*ability) {
  for (const auto& name : known_engines().names()) {
    if (known_engines().get(name)->can.*ability) return name;
  }
  throw support::InputError("no engine can do that");
}

}  // namespace jalad::arena
