#include "analysis/exports/grounds.h"

#include "support/fields.h"

namespace jalad::exports {

Grounds::Grounds(const GameDigest& digest) {
  const auto& header = digest.trace().header;
  auto& ground = grounds_[{header.map, header.slot(), digest.opening().terrain->rows()}];
  ground.games = 1;
  for (const auto& life : digest.lives()) {
    const auto& type = digest.vocabulary().rules()[life.type];
    if (life.changed || (!type.is_building() && !life.fell)) continue;
    std::optional<Side> side;
    if (const auto seat = digest.seat_of(life.owner)) side = side_of(header, header.players[*seat]);
    ++ground.counts[{life.tile.x, life.tile.y, side, type.is_building() ? type.name : ""}];
  }
}

void Grounds::add(const Grounds& others) {
  for (const auto& [key, other] : others.grounds_) {
    auto& ground = grounds_[key];
    ground.games += other.games;
    for (const auto& [mark, count] : other.counts) ground.counts[mark] += count;
  }
}

support::Json Grounds::json() const {
  using support::Json;
  Json::Array all;
  for (const auto& [key, ground] : grounds_) {
    Json::Array marks;
    for (const auto& [mark, count] : ground.counts) {
      const auto& [x, y, side, type] = mark;
      auto& one = marks.emplace_back(Json::object({{"x", x}, {"y", y}, {"count", count}}));
      if (side) one.set("side", support::to_json(side));
      if (!type.empty()) one.set("type", type);
    }
    const auto& [map, slot, rows] = key;
    all.push_back(Json::object({{"map", map},
                                {"slot", slot},
                                {"games", ground.games},
                                {"rows", support::to_json(rows)},
                                {"marks", std::move(marks)}}));
  }
  return all;
}

}  // namespace jalad::exports
