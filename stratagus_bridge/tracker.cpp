#include "stratagus_bridge/tracker.h"

#include "support/fields.h"

namespace jalad::stratagus_bridge {

using support::from_json;
using support::Json;

void Tracker::apply(const Json& report) {
  state_.cycle = from_json<game::Cycle>(report["cycle"]);
  if (const auto* result = report.find("verdict")) verdict_ = from_json<game::Result>(*result);
  if (const auto* rows = report.find("rows")) {
    state_.terrain = game::Terrain::from_rows(from_json<std::vector<std::string>>(*rows));
  }
  std::vector<game::GroundChange> changes;
  for (const auto& change : report["ground"].array()) {
    const auto& row = change.array();
    changes.push_back({{from_json<int>(row.at(0)), from_json<int>(row.at(1))},
                       game::Ground{row.at(2).string().at(0)}});
  }
  if (!changes.empty()) state_.terrain = state_.terrain->with(changes);

  const auto& players = report["players"].array();
  state_.players.resize(players.size());
  for (std::size_t i = 0; i < players.size(); ++i) apply_player(players[i], state_.players[i]);

  for (const int number : from_json<std::vector<int>>(report["gone"])) {
    const game::UnitId id = ids_.extract(number).mapped();
    numbers_.erase(id);
    std::erase_if(state_.units, [&](const game::Unit& unit) { return unit.id == id; });
  }
  for (const auto& row : report["units"].array()) apply_unit(row.array());
}

void Tracker::apply_player(const Json& report, game::PlayerState& player) const {
  player.slot = from_json<int>(report["slot"]);
  player.supply = from_json<int>(report["supply"]);
  player.demand = from_json<int>(report["demand"]);
  for (const auto resource : game::all_resources)
    player.stock[resource] = from_json<int>(report[support::name_of(resource)]);
  if (const auto* race = report.find("race")) player.race = from_json<game::Race>(*race);
  if (const auto* names = report.find("researched")) player.researched = types(*names);
  if (const auto* names = report.find("forbidden")) player.forbidden = types(*names);
  if (const auto* slots = report.find("allies")) support::read_into(*slots, player.allies);
  if (const auto* slots = report.find("at_peace")) support::read_into(*slots, player.at_peace);
}

void Tracker::apply_unit(const Json::Array& row) {
  enum Column {
    number,
    ident,
    owner,
    x,
    y,
    health,
    activity,
    progress,
    target_x,
    target_y,
    cargo,
    amount,
    mana,
    charms
  };
  const auto at = [&](Column column) { return from_json<int>(row.at(column)); };
  const auto type = rules_.find(row.at(ident).string());
  if (!type) {
    throw support::InputError(
        "the game has a {}, which the rules lack; for a modified Wargus, make rules with 'jalad "
        "wargus rules' and give them with --rules",
        row[ident].string());
  }
  const bool patch = rules_[*type].is_oil_patch();
  const auto [entry, added] =
      ids_.emplace(at(number), game::UnitId{patch ? last_patch_ - 1 : last_id_ + 1});
  game::Unit unit{.id = entry->second,
                  .type = *type,
                  .owner = at(owner),
                  .tile = {at(x), at(y)},
                  .hit_points = at(health),
                  .activity = game::Activity{at(activity)},
                  .progress = game::Cycle(at(progress)),
                  .amount = at(amount)};
  if (at(target_x) >= 0) unit.target = {at(target_x), at(target_y)};
  // The engine counts time as resource 0.
  if (at(cargo) > 0 && at(cargo) <= std::ssize(game::all_resources))
    unit.cargo = game::Resource{at(cargo) - 1};
  if (row.size() > charms) {
    unit.mana = at(mana);
    for (const auto charm : game::all_charms)
      unit.charms[charm] = (at(charms) >> static_cast<int>(charm) & 1) != 0;
  }
  if (added) {
    (patch ? last_patch_ : last_id_) = static_cast<int>(unit.id);
    numbers_[unit.id] = at(number);
    state_.units.insert(patch ? state_.units.begin() : state_.units.end(), unit);
  } else {
    state_.units[state_.find(unit.id) - state_.units.data()] = unit;
  }
}

std::vector<game::TypeId> Tracker::types(const Json& names) const {
  std::vector<game::TypeId> result;
  for (const auto& name : names.array()) result.push_back(rules_.id(name.string()));
  return result;
}

}  // namespace jalad::stratagus_bridge
