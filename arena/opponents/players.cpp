#include "arena/opponents/players.h"

#include "arena/opponents/commander.h"
#include "arena/opponents/mimic.h"
#include "arena/opponents/rush/ways.h"
#include "arena/opponents/untidy.h"
#include "support/saving.h"

namespace jalad::opponents {
namespace {

/// Gives no orders.
struct IdleScript {
  static std::vector<game::Command> act(const game::View& /*view*/) { return {}; }
  void saved(auto&& /*keep*/) {}
};

template <class Script>
class ScriptedPlayer : public game::Player {
 public:
  ScriptedPlayer(Script script, const char* format_1_type)
      : script_(std::move(script)), format_1_type_(format_1_type) {}

  std::vector<game::Command> act(const game::View& view) override {
    auto commands = script_.act(view);
    for (auto& command : commands) aim_at_what_is_known(command.order, view);
    return commands;
  }
  [[nodiscard]] std::string save() const override { return support::save_state(script_); }
  void restore(const std::string& saved) override {
    support::load_state(saved, script_, format_1_type_);
  }

 private:
  Script script_;
  const char* format_1_type_;
};

template <class Script>
std::unique_ptr<game::Player> playing(Script script, const char* format_1_type) {
  return std::make_unique<ScriptedPlayer<Script>>(std::move(script), format_1_type);
}

using Roster = std::vector<std::pair<std::string, PlayerMaker>>;

Roster bundled_players() {
  Roster all;
  for (const auto& strategy : strategies())
    all.emplace_back(strategy.name,
                     [&strategy](int) { return playing(Commander(strategy), "Commander"); });
  all.emplace_back("untidy-rush", [](int seed) {
    return playing(UntidyScript(strategies()[0], seed), "UntidyScript");
  });
  all.emplace_back("rush-fsm", [](int) { return playing(RushByMachines(), "RushByMachines"); });
  all.emplace_back("rush-bdi", [](int) { return playing(RushByAgents(), "RushByAgents"); });
  all.emplace_back("rush-hybrid", [](int) { return playing(RushByHybrid(), "RushByHybrid"); });
  all.emplace_back("idle", [](int) { return playing(IdleScript(), "IdleScript"); });
  return all;
}

Roster& roster() {
  static Roster all = bundled_players();
  return all;
}

}  // namespace

void add_player(const std::string& name, PlayerMaker make) {
  if (game::contains(player_names(), name))
    throw support::InputError("there is a player called '{}' already; choose another name", name);
  roster().emplace_back(name, std::move(make));
}

std::vector<std::string> player_names() {
  std::vector<std::string> names;
  for (const auto& entry : roster()) names.push_back(entry.first);
  return names;
}

bool is_bundled(const std::string& name) {
  const auto all = bundled_players();
  return std::any_of(all.begin(), all.end(), [&](const auto& one) { return one.first == name; });
}

std::unique_ptr<game::Player> make_player(const std::string& name, int seed) {
  for (const auto& [known, make] : roster()) {
    if (known == name) return make(seed);
  }
  return nullptr;
}

std::unique_ptr<game::Player> make_mimic(Timetable timetable) {
  return playing(Mimic(std::move(timetable)), "Mimic");
}

}  // namespace jalad::opponents
