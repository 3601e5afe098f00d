#include "analysis/exports/game_report.h"

#include "analysis/diagnosis/report.h"
#include "analysis/exports/plan_story.h"
#include "support/fields.h"

namespace jalad::exports {
namespace {

using support::Json;
using support::to_json;

/// For each player, a list for each figure.
Json series_json(const GameDigest& digest) {
  auto moments = digest.series().moments();
  Json::Array players;
  for (std::size_t seat = 0; seat < digest.trace().header.players.size(); ++seat) {
    std::map<std::string, Json::Array> figures;
    for (auto& moment : moments)
      moment[seat].fields([&](const char* key, long value) { figures[key].emplace_back(value); });
    players.emplace_back(Json::Object(figures.begin(), figures.end()));
  }
  return players;
}

Json lives_json(const GameDigest& digest) {
  Json::Array lives;
  for (const auto& life : digest.lives()) {
    auto& json = lives.emplace_back(to_json(life.tile));
    json.set("type", digest.vocabulary().rules()[life.type].name).set("from", life.from.count());
    if (const auto seat = digest.seat_of(life.owner)) json.set("seat", *seat);
    if (life.fell) json.set("fell", life.fell->count());
    if (life.changed) json.set("changed", life.changed->count());
  }
  return lives;
}

/// When the player first saw an enemy under fog.
std::optional<game::Cycle> first_contact(const diagnosis::AbstractTrace& game) {
  std::optional<game::Cycle> first;
  for (const auto& sighting : game.sightings) {
    if (sighting.slot == game.header.slot())
      first = std::min(sighting.from, first.value_or(sighting.from));
  }
  return first;
}

}  // namespace

Json game_report(const GameDigest& digest) {
  const auto& game = digest.trace();
  const auto diagnosis = diagnose(digest);
  Json::Array findings;
  for (const auto& finding : diagnosis.findings)
    findings.push_back(diagnosis::finding_json(finding, static_cast<int>(findings.size()) + 1));
  const auto& terrain = digest.opening().terrain;
  auto report = Json::object({{"kind", "game"},
                              {"header", to_json(game.header)},
                              {"ending", to_json(game.ending)},
                              {"cycles", digest.last_cycle().count()},
                              {"strongest", game.zenith.count()},
                              {"summary", diagnosis.summary},
                              {"series", series_json(digest)},
                              {"rows", terrain ? to_json(terrain->rows()) : Json::Array()},
                              {"lives", lives_json(digest)},
                              {"story", plan_story(digest)},
                              {"blamed", to_json(diagnosis.blamed)},
                              {"findings", std::move(findings)}});
  if (const auto contact = first_contact(game)) report.set("contact", contact->count());
  return report;
}

}  // namespace jalad::exports
