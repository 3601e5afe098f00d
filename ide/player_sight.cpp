#include "ide/player_sight.h"

#include "game/fog.h"
#include "traces/lines.h"

namespace jalad::ide {

void PlayerSight::note(const game::State& known, const game::Rules& rules) {
  state_ = known;
  std::erase_if(state_.units, [&](const game::Unit& unit) {
    return unit.known == game::Known::presumed ||
           (unit.known == game::Known::remembered && !rules[unit.type].is_building());
  });
  const auto& in_sight = known.fog->in_sight;
  if (explored_.width() == 0) explored_ = in_sight;
  in_sight.for_each_in(in_sight.whole(), [&](game::Tile tile) { explored_.set(tile, true); });
}

std::vector<int> PlayerSight::fog_runs() const {
  std::vector<int> runs;
  for (int y = 0; y < explored_.height(); ++y) {
    for (int x = 0; x < explored_.width(); ++x) {
      const int kind = (explored_.has({x, y}) ? 1 : 0) + (state_.fog->in_sight.has({x, y}) ? 1 : 0);
      if (runs.empty() || runs[runs.size() - 2] != kind) runs.insert(runs.end(), {kind, 0});
      ++runs.back();
    }
  }
  return runs;
}

support::Json PlayerSight::line(const PlayerSight* before, const game::Rules& rules) const {
  auto json = traces::frame_line(state_, before != nullptr ? &before->state_ : nullptr, rules);
  std::vector<game::UnitId> remembered;
  for (const auto& unit : state_.units) {
    if (unit.known == game::Known::remembered) remembered.push_back(unit.id);
  }
  json.set("remembered", support::to_json(remembered));
  if (const auto runs = fog_runs(); before == nullptr || runs != before->fog_runs())
    json.set("fog", support::to_json(runs));
  return json;
}

}  // namespace jalad::ide
