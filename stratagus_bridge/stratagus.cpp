#include "stratagus_bridge/stratagus.h"

#include "stratagus_bridge/log_entries.h"
#include "stratagus_bridge/sync_random.h"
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

bool seats_a_person(const game::Setup& setup) {
  return setup.seats[0].person || setup.seats[1].person;
}

std::string game_settings(const Installation& installation, const game::Rules& rules,
                          const game::Setup& setup) {
  return fmt::format("beat_seed = {}, watch = {}, person = {}, {}", beat_seed, installation.watch,
                     seats_a_person(setup),
                     observer_settings(rules, {setup.seats[0].slot, setup.seats[1].slot}));
}

}  // namespace

Stratagus::Stratagus(const Installation& installation, const game::Rules& rules,
                     const game::Setup& setup)
    : rules_(rules),
      replay_(to_lua(wargus_files::replay_header(setup, map_path(installation, setup.map)))),
      session_(installation, "game", game_settings(installation, rules, setup),
               replay_ + to_lua(lua_entry(game::Cycle(1), "JaladBeat()", beat_seed))),
      tracker_(rules),
      greeting_(Greeting::receive(session_)),
      person_(seats_a_person(setup)),
      seed_(initial_seed) {
  for (const auto& seat : setup.seats) greeting_.require_ai(seat.stock_ai);
  receive_state();
  if (abandoned_) throw support::EngineError("Stratagus was closed before the game began");
  Stratagus::reseed(setup.seed);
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
  for (const int unit : std::exchange(killings_, {}))
    entries.push_back(lua_entry({}, wargus_files::lua_to_kill(unit), 0));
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

void Stratagus::kill(game::UnitId unit) { killings_.push_back(tracker_.number_of(unit)); }

void Stratagus::show_ending(bool person_won) {
  session_.send(person_won ? "ActionVictory()" : "ActionDefeat()");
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
  const auto draws = from_json<std::vector<std::uint32_t>>(report["draws"]);
  const auto seed = find_seed(seed_, {draws.at(0), draws.at(1), draws.at(2)});
  if (!seed)
    throw support::EngineError("Stratagus's random numbers went out of step at cycle {}",
                               state().cycle.count());
  seed_ = *seed;
}

}  // namespace jalad::stratagus_bridge
