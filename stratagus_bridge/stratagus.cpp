#include "stratagus_bridge/stratagus.h"

#include "stratagus_bridge/files/sync_random.h"
#include "stratagus_bridge/log_entries.h"
#include "support/fields.h"
#include "support/random.h"

namespace jalad::stratagus_bridge {
namespace {

using support::from_json;
using wargus_files::LogEntry;
using wargus_files::lua_entry;
using wargus_files::lua_to_set_seed;

/// The seed that is agreed for beats. Any would do.
constexpr std::uint32_t beat_seed = 1;

std::string start_log(wargus_files::LogHeader header, const StagedMap& map) {
  header.map_path = map.path();
  return to_lua(header) + to_lua(lua_entry(game::Cycle(1), "JaladBeat()", beat_seed));
}

wargus_files::LogHeader commandable(wargus_files::LogHeader header) {
  header.set("NetGameType", 1);
  header.set("RevealMap", 2);
  header.set_fog(false);
  return header;
}

}  // namespace

Stratagus::Stratagus(const Installation& installation, const game::Rules& rules,
                     wargus_files::LogHeader header, const support::Path& map,
                     const std::vector<int>& slots, bool person)
    : rules_(rules),
      map_(installation, map),
      scripts_(header),
      replay_(scripts_.preamble() + to_lua(header)),
      session_(installation, "game",
               fmt::format("beat_seed = {}, watch = {}, person = {}, {} {}", beat_seed,
                           installation.watch, person, scripts_.settings(),
                           observer_settings(rules, slots)),
               start_log(std::move(header), map_)),
      tracker_(rules),
      greeting_(Greeting::receive(session_)),
      person_(person),
      seed_(initial_seed) {}

Stratagus::Stratagus(const Installation& installation, const game::Rules& rules,
                     const game::Setup& setup)
    : Stratagus(installation, rules, game_header(setup, map_path(installation, setup.map)),
                setup.map, setup.slots(),
                std::ranges::any_of(setup.all_seats(), &game::Seat::person)) {
  const auto seats = setup.all_seats();
  for (const auto& seat : seats) {
    greeting_.require_ai(seat.stock_ai);
    local_is_enemy_ |=
        seat.person && seat.slot != seats[0].slot && !game::contains(seats[0].allies, seat.slot);
  }
  receive_state();
  if (abandoned_) throw support::EngineError("Stratagus was closed before the game began");
  Stratagus::reseed(setup.seed);
  if (seats.size() > 2) take_sides(seats);
}

/// The header has the teams, but a map can make others after it.
void Stratagus::take_sides(const std::vector<game::Seat>& seats) {
  for (const auto& seat : seats) {
    tracker_.set_allies(seat.slot, seat.allies);
    for (const auto& other : seats) {
      if (other.slot == seat.slot) continue;
      const bool allied = game::contains(seat.allies, other.slot);
      const game::Tile pair{seat.slot, other.slot};
      relay({.action = "diplomacy", .tile = pair, .value = allied ? "allied" : "enemy"});
      relay({.action = "shared-vision", .tile = pair, .value = allied ? "1" : "0"});
    }
  }
}

Stratagus::Stratagus(const Installation& installation, const game::Rules& rules,
                     wargus_files::LogHeader header, const support::Path& map, int slot)
    : Stratagus(installation, rules, commandable(std::move(header)), map, {slot}, false) {
  receive_state();
}

std::optional<game::Result> Stratagus::verdict() const {
  const auto local = tracker_.verdict();
  return local && local_is_enemy_ ? opposite(*local) : local;
}

void Stratagus::reseed(int seed) {
  const auto chosen =
      static_cast<std::uint32_t>(support::Random{static_cast<std::uint64_t>(seed)}.next());
  replay_ += to_lua(lua_entry(state().cycle, lua_to_set_seed(chosen), seed_));
  seed_ = chosen;
}

void Stratagus::advance(const std::vector<game::Order>& orders) {
  std::vector<LogEntry> entries;
  for (const auto& order : orders) {
    for (auto& entry : log_entries(order, tracker_, rules_, greeting_.spells))
      entries.push_back(std::move(entry));
  }
  for (auto& entry : std::exchange(relayed_, {})) entries.push_back(std::move(entry));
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
  session_.send(lua_to_set_seed(seed_) + "\n" + lines);
  receive_state();
}

void Stratagus::kill(game::UnitId unit) {
  relay(lua_entry({}, wargus_files::lua_to_kill(tracker_.number_of(unit)), 0));
}

void Stratagus::show_ending(bool person_won) {
  session_.send(person_won ? "JaladShowVictory()" : "JaladShowDefeat()");
  session_.linger();
}

void Stratagus::receive_state() {
  marks_.clear();
  const auto next = [&] { return person_ ? session_.receive_until_left() : session_.receive(); };
  auto message = next();
  for (; message && message->find("mark") != nullptr; message = next())
    marks_.push_back((*message)["mark"].string());
  abandoned_ = !message;
  if (abandoned_) return;
  const auto& report = *message;
  tracker_.apply(report);
  // The two seats are to fight, although the map has put them in one team.
  if (report.find("truce") != nullptr) {
    const int one = state().players[0].slot;
    const int other = state().players[1].slot;
    for (const game::Tile pair : {game::Tile{one, other}, game::Tile{other, one}})
      relay({.action = "diplomacy", .tile = pair, .value = "enemy"});
  }
  const auto draws = from_json<std::vector<std::uint32_t>>(report["draws"]);
  const auto seed = find_seed(seed_, {draws.at(0), draws.at(1), draws.at(2)});
  if (!seed)
    throw support::EngineError("Stratagus's random numbers went out of step at cycle {}",
                               state().cycle.count());
  seed_ = *seed;
}

}  // namespace jalad::stratagus_bridge
