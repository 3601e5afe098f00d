#include "analysis/diagnosis/sightings.h"

#include "game/threats.h"

namespace jalad::diagnosis {
namespace {

/// A soldier that was first seen no longer than this before it arrived gave no warning.
constexpr game::Cycle least_warning = std::chrono::seconds(10);

}  // namespace

SightLog::SightLog(const traces::Header& header, const game::Rules& rules)
    : header_(header), rules_(&rules), perspective_(header, rules) {}

game::Units SightLog::note(const game::State& truth, std::vector<Sighting>& sightings) {
  const auto now = truth.cycle;
  for (const auto& player : header_.players) {
    const auto eyes = eyes_of(header_, player);
    if (eyes == game::Eyes::all) continue;
    for (const auto id : game::sighted(truth, *rules_, player.slot, eyes)) {
      if (truth.find(id)->owner == game::neutral_slot) continue;
      if (player.slot == header_.slot()) first_seen_.emplace(id, now);
      const auto [latest, first] = latest_.try_emplace({player.slot, id});
      if (first || sightings[latest->second].to <= previous_) {
        latest->second = sightings.size();
        sightings.push_back({player.slot, id, now});
      }
      sightings[latest->second].to = now + game::Cycle(1);
    }
  }
  previous_ = now;
  if (!perspective_.fogged()) return {};

  auto fog = std::make_shared<game::Fog>(*perspective_.of(truth).fog);
  fog->missing.clear();
  fogged_ = truth;
  fogged_.fog = std::move(fog);
  const game::View view(truth, *rules_, header_.slot());
  return game::only(threats_to(view.buildings(), view), [&](const game::Unit& enemy) {
    const auto seen = first_seen_.find(enemy.id);
    return arrived_.insert(enemy.id).second &&
           (seen == first_seen_.end() || now - seen->second <= least_warning);
  });
}

}  // namespace jalad::diagnosis
