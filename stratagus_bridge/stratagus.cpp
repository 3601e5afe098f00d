#include "stratagus_bridge/stratagus.h"

#include <set>

#include "stratagus_bridge/log_entries.h"
#include "stratagus_bridge/sync_random.h"
#include "support/fields.h"
#include "support/random.h"

namespace jalad::stratagus_bridge {
namespace {

using support::from_json;
using wargus_files::LogEntry;
using wargus_files::lua_string;

/// The seed that is agreed for beats. Any would do.
constexpr std::uint32_t beat_seed = 1;

/// A log that names its map within the data folder also plays on another machine.
std::string map_path(const Installation& installation, const support::Path& map) {
  const auto inside = std::filesystem::weakly_canonical(map).lexically_relative(
      std::filesystem::weakly_canonical(installation.data));
  return inside.empty() || *inside.begin() == ".." ? map : inside;
}

std::string game_settings(const Installation& installation, const game::Rules& rules,
                          const game::Setup& setup) {
  std::set<game::TypeId> makers;
  for (const auto id : rules.all()) makers.insert(rules.makers(id).begin(), rules.makers(id).end());
  std::string kinds;
  std::string upgrades;
  std::string products;
  for (const auto& type : rules.data().types) {
    const auto name = lua_string(type.name);
    const bool acts = type.weapon || makers.contains(rules.id(type.name));
    const char* kind = type.gives              ? "source"
                       : type.is_building()    ? (acts ? "producer" : "building")
                       : type.harvests.empty() ? "unit"
                                               : "worker";
    if (type.made_with) products += name + ",";
    if (type.kind == game::Kind::upgrade) {
      upgrades += name + ",";
    } else {
      kinds += fmt::format("[{}] = \"{}\",", name, kind);
    }
  }
  return fmt::format(
      "stride = {}, beat_seed = {}, watch = {}, slots = {{{}, {}}}, kinds = {{{}}}, upgrades = "
      "{{{}}}, products = {{{}}}",
      game::beat.count(), beat_seed, installation.watch, setup.seats[0].slot, setup.seats[1].slot,
      kinds, upgrades, products);
}

LogEntry lua_entry(game::Cycle cycle, const std::string& lua, std::uint32_t seed) {
  return {.cycle = cycle, .action = "input", .value = "-" + lua, .seed = seed};
}

std::string set_seed(std::uint32_t seed) {
  return fmt::format("SavedGameInfo({{SyncRandSeed = {}}})", static_cast<std::int32_t>(seed));
}

}  // namespace

Stratagus::Stratagus(const Installation& installation, const game::Rules& rules,
                     const game::Setup& setup)
    : rules_(rules),
      replay_(wargus_files::replay_header(setup, map_path(installation, setup.map))),
      session_(installation, "game", game_settings(installation, rules, setup),
               replay_ + to_lua(lua_entry(game::Cycle(1), "JaladBeat()", beat_seed))),
      tracker_(rules),
      seed_(initial_seed) {
  const auto greeting = session_.receive();
  version_ = greeting["version"].string();
  spells_ = from_json<std::vector<std::string>>(greeting["spells"]);
  const auto stock_ais = from_json<std::vector<std::string>>(greeting["stock_ais"]);
  for (const auto& seat : setup.seats) {
    if (!seat.stock_ai.empty() && !game::contains(stock_ais, seat.stock_ai)) {
      throw UnknownAi(seat.stock_ai, stock_ais);
    }
  }
  receive_state();

  const auto chosen =
      static_cast<std::uint32_t>(support::Random{static_cast<std::uint64_t>(setup.seed)}.next());
  replay_ += to_lua(lua_entry(state().cycle, set_seed(chosen), seed_));
  seed_ = chosen;
}

void Stratagus::advance(const std::vector<game::Order>& orders) {
  std::vector<LogEntry> entries;
  for (const auto& order : orders) {
    for (auto& entry : log_entries(order, tracker_, rules_, spells_))
      entries.push_back(std::move(entry));
  }
  if (!killings_.empty()) entries.push_back(lua_entry({}, std::exchange(killings_, ""), 0));
  // Exploring moves the seed on, so nothing can come after it. A second player's has to lapse.
  const auto explorers =
      std::stable_partition(entries.begin(), entries.end(),
                            [](const LogEntry& entry) { return entry.action != "explore"; });
  if (explorers != entries.end()) entries.erase(explorers + 1, entries.end());

  std::string lines;
  for (auto& entry : entries) {
    entry.cycle = state().cycle;
    entry.seed = seed_;
    lines += to_lua(entry);
  }
  replay_ += lines;
  session_.send(set_seed(seed_) + "\n" + lines);
  receive_state();
}

void Stratagus::kill(game::UnitId unit) {
  constexpr int fatal_damage = 100'000;
  killings_ += fmt::format("DamageUnit(-1, {}, {}) ", tracker_.number_of(unit), fatal_damage);
}

void Stratagus::receive_state() {
  const auto report = session_.receive();
  tracker_.apply(report);
  const auto draws = from_json<std::vector<std::uint32_t>>(report["draws"]);
  const auto seed = find_seed(seed_, {draws.at(0), draws.at(1), draws.at(2)});
  if (!seed)
    throw support::EngineError("Stratagus's random numbers went out of step at cycle {}",
                               state().cycle.count());
  seed_ = *seed;
}

}  // namespace jalad::stratagus_bridge
