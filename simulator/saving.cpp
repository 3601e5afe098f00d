#include "simulator/simulator.h"
#include "support/archive.h"

namespace boost::serialization {

template <class Archive>
void serialize(Archive& archive, std::shared_ptr<const jalad::game::Terrain>& terrain,
               unsigned /*version*/) {
  auto rows = terrain ? terrain->rows() : std::vector<std::string>();
  archive& rows;
  if constexpr (Archive::is_loading::value) terrain = jalad::game::Terrain::from_rows(rows);
}

}  // namespace boost::serialization

namespace jalad::simulator {

namespace {

World loaded(const game::Rules& rules, const std::string& saved) {
  World world(rules);
  support::unpack(saved, world);
  return world;
}

}  // namespace

std::string Simulator::save() const { return support::pack(world_); }

Simulator::Simulator(const game::Rules& rules, const std::string& saved)
    : world_(loaded(rules, saved)), movement_(world_) {
  publish();
}

}  // namespace jalad::simulator
