#include "support/saving.h"

#include "simulator/simulator.h"

namespace jalad::simulator {
namespace {

World loaded(const game::Rules& rules, const std::string& saved, game::Resources& gifts) {
  World world(rules);
  support::from_archive(saved, "World", [&](const support::Json& record) {
    world.terrain =
        game::Terrain::from_rows(support::from_json<std::vector<std::string>>(record["terrain"]));
    support::read_record(record, world);
    if (const auto* given = record.find("gifts")) support::read_record(*given, gifts);
    world.derive_the_rest();
  });
  return world;
}

}  // namespace

std::string Simulator::save() const {
  auto record = support::to_record(world_);
  record.set("gifts", support::to_record(gifts_));
  return support::to_archive(record.set("terrain", support::to_json(world_.terrain->rows())));
}

Simulator::Simulator(const game::Rules& rules, const std::string& saved)
    : world_(loaded(rules, saved, gifts_)), movement_(world_) {
  publish();
}

}  // namespace jalad::simulator
