#include "stratagus_bridge/playback.h"

#include <map>

#include "stratagus_bridge/ai_scripts.h"
#include "stratagus_bridge/log_entries.h"
#include "stratagus_bridge/script_name.h"
#include "support/fields.h"

namespace jalad::stratagus_bridge {
namespace {

using game::OrderKind;
using support::InputError;
using wargus_files::LogEntry;
using wargus_files::Replay;
using Run = std::vector<LogEntry>;

bool typed(const LogEntry& entry) {
  return entry.action == "chat" || (entry.action == "input" && !is_own_lua(entry));
}

/// The engine trusts its log, and would crash on any of these.
void check(const LogEntry& entry) {
  if (entry.action == "input") return;
  if (entry.action == "quit" || entry.action == "diplomacy" || entry.action == "shared-vision") {
    const auto is_slot = [](int slot) { return slot >= 0 && slot <= game::neutral_slot; };
    if (!entry.tile || !is_slot(entry.tile->x) ||
        (entry.action != "quit" && !is_slot(entry.tile->y)))
      throw InputError("it names no player");
    return;
  }
  const auto kind = kind_of(entry.action);
  if (!kind) throw InputError("there is no such action");
  if (!entry.unit) throw InputError("it has no UnitNumber");
  if (!entry.target && (*kind == OrderKind::follow || *kind == OrderKind::defend ||
                        *kind == OrderKind::board || entry.action == "resource"))
    throw InputError("it has no DestUnitNumber");
}

std::string unplayable(const LogEntry& entry, const std::string& cause) {
  return fmt::format("the '{}' at cycle {} cannot be played: {}", entry.action, entry.cycle.count(),
                     cause);
}

[[noreturn]] void refuse(const Replay& replay, const LogEntry& entry, const std::string& cause) {
  throw OutOfStep(replay.file, entry.cycle, unplayable(entry, cause));
}

std::deque<Run> runs_of(const Replay& replay, const game::Rules& rules) {
  check_entries(replay);
  std::deque<Run> runs;
  for (const auto& entry : replay.entries) {
    if (typed(entry)) continue;
    if (const auto kind = kind_of(entry.action); kind && produces(*kind)) {
      const auto product = rules.find(entry.value);
      if (!product ||
          (rules[*product].kind == game::Kind::upgrade) != (kind == OrderKind::research))
        refuse(replay, entry,
               fmt::format("the rules have no {} to make; for a modified Wargus, give --rules",
                           entry.value));
    }
    if (runs.empty() || runs.back()[0].cycle != entry.cycle || runs.back()[0].seed != entry.seed)
      runs.emplace_back();
    runs.back().push_back(entry);
  }
  // A stop within a run shows at the next, so the last entry needs a run to itself.
  if (!runs.empty() && runs.back().size() > 1) {
    const auto last = runs.back().back();
    runs.back().pop_back();
    runs.push_back({last});
  }
  return runs;
}

/// The numbers of the units that a run names, each with the type that the log gives it, if any.
std::map<int, std::string> units_named(const Run& run) {
  std::map<int, std::string> named;
  for (const auto& entry : run) {
    if (entry.unit) named[*entry.unit] = entry.unit_type;
    if (entry.target) named.emplace(*entry.target, "");
  }
  return named;
}

std::string log_with_looks(wargus_files::LogHeader header, const std::string& map,
                           const std::deque<Run>& runs) {
  header.map_path = map;
  auto log = to_lua(header);
  for (const auto& run : runs) {
    std::string numbers;
    for (const auto& named : units_named(run)) numbers += fmt::format("{},", named.first);
    log +=
        to_lua(wargus_files::lua_entry(run[0].cycle, "JaladLook({" + numbers + "})", run[0].seed));
    for (const auto& entry : run) log += to_lua(entry);
  }
  return log;
}

/// The engine walks its whole list to add each entry, and says nothing meanwhile.
Installation patient_enough(Installation installation, std::size_t entries) {
  installation.patience += std::chrono::duration_cast<std::chrono::milliseconds>(
      std::chrono::nanoseconds(100) * entries * entries);
  return installation;
}

}  // namespace

const LogEntry* first_cheat(const Replay& replay) {
  for (const auto& entry : replay.entries) {
    if (entry.action == "input" && typed(entry) && !mark_in(entry)) return &entry;
  }
  return nullptr;
}

void check_entries(const Replay& replay) {
  for (const auto& player : replay.header.players) {
    const auto script = ScriptName::of(player.script);
    if (script && !std::filesystem::is_regular_file(script->file)) {
      throw InputError(
          "{}: it needs the AI script {}; put that back, or give its new path in the log's "
          "AIScript",
          replay.file.string(), script->file.string());
    }
  }
  for (const auto& entry : replay.entries) {
    try {
      if (!typed(entry)) check(entry);
    } catch (const InputError& error) {
      throw InputError("{}: {}", replay.file.string(), unplayable(entry, error.what()));
    }
  }
}

Playback::Playback(const Installation& installation, const game::Rules& rules, const Replay& replay,
                   const support::Path& map, int slot)
    : rules_(rules),
      replay_(replay),
      runs_(runs_of(replay, rules)),
      map_(installation, map),
      session_(patient_enough(installation, replay.entries.size() + runs_.size()), "follow",
               AiScripts(replay.header).settings() + observer_settings(rules, {slot}),
               log_with_looks(replay.header, map_.path(), runs_)),
      greeting_(Greeting::receive(session_)),
      tracker_(rules) {}

void Playback::check_against_game() const {
  for (const auto& run : runs_) {
    for (const auto& entry : run) {
      const auto kind = kind_of(entry.action);
      const bool toggle = kind == OrderKind::auto_repair || kind == OrderKind::auto_cast;
      if (kind && !toggle && entry.tile && !state().terrain->ground().contains(*entry.tile))
        refuse(replay_, entry, "its place is off the map");
      const int spell = entry.number.value_or(-1);
      if ((kind == OrderKind::cast || kind == OrderKind::auto_cast) &&
          (spell < 0 || spell >= std::ssize(greeting_.spells)))
        refuse(replay_, entry, "there is no such spell");
    }
  }
}

std::vector<game::Order> Playback::advance() {
  const auto report = session_.receive();
  const bool first = !state().terrain;
  tracker_.apply(report);
  if (first) check_against_game();
  const auto* look = report.find("look");
  if (look == nullptr) {
    if (!runs_.empty() && state().cycle > runs_[0][0].cycle)
      out_of_step("the game's random numbers differ from the log's");
    return {};
  }
  auto found = look->array().begin();
  for (const auto& [number, logged] : units_named(runs_.at(0))) {
    const auto& type = found++->string();
    if (type.empty()) out_of_step(fmt::format("there is no unit {}", number));
    if (!logged.empty() && type != logged)
      out_of_step(fmt::format("unit {} is a {}, not a {}", number, type, logged));
  }
  std::vector<game::Order> orders;
  for (const auto& entry : runs_[0]) {
    if (kind_of(entry.action))
      orders.push_back(order_of(entry, tracker_, rules_, greeting_.spells));
  }
  runs_.pop_front();
  return orders;
}

void Playback::out_of_step(const std::string& evidence) const {
  const auto cycle = runs_[0][0].cycle;
  throw OutOfStep(replay_.file, cycle,
                  fmt::format("it went out of step at cycle {}: {}", cycle.count(), evidence));
}

}  // namespace jalad::stratagus_bridge
