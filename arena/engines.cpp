#include "arena/engines.h"

#include "arena/teaching/recording.h"
#include "simulator/simulator.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/stratagus.h"

namespace jalad::arena {
namespace {

std::unique_ptr<game::Engine> start_builtin(const game::Setup& setup,
                                            const EngineContext& context) {
  const std::array slots{setup.seats[0].slot, setup.seats[1].slot};
  const auto [map, has_triggers] = context.maps.read(setup.map, context.rules);
  auto missing = simulator::left_out(map, slots, context.rules);
  if (has_triggers) missing.emplace_back("the triggers");
  if (!missing.empty())
    context.warn(fmt::format("{}: the built-in engine leaves out {}",
                             wargus_files::map_name(setup.map), support::join(missing, " and ")));
  return std::make_unique<simulator::Simulator>(context.rules, map, slots, setup.seed);
}

std::unique_ptr<game::Engine> resume_builtin(const std::string& saved,
                                             const EngineContext& context) {
  return std::make_unique<simulator::Simulator>(context.rules, saved);
}

std::unique_ptr<game::Engine> start_stratagus(const game::Setup& setup,
                                              const EngineContext& context) {
  auto installation = context.installation;
  installation.watch |= setup.seats[0].person || setup.seats[1].person;
  return std::make_unique<stratagus_bridge::Stratagus>(installation, context.rules, setup);
}

Report record_on_stratagus(const Fixture& fixture, const game::Setup& setup,
                           const EngineContext& context) {
  return record_natively(fixture, setup, context.installation, context.rules);
}

support::Registry<EngineKind> standard_engines() {
  support::Registry<EngineKind> engines("engine");
  engines.add(builtin_engine,
              std::make_shared<EngineKind>(EngineKind{
                  .title = "Built-in", .start = start_builtin, .resume = resume_builtin}));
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
