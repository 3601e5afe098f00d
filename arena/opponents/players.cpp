#include "arena/opponents/players.h"

#include "arena/opponents/commander.h"
#include "arena/opponents/rush/ways.h"
#include "arena/opponents/untidy.h"
#include "support/archive.h"

namespace jalad::opponents {
namespace {

/// Gives no orders.
struct IdleScript {
  static std::vector<game::Command> act(const game::View& /*view*/) { return {}; }
  void saved(auto&& keep) { keep(); }
};

template <class Script>
class ScriptedPlayer : public game::Player {
 public:
  explicit ScriptedPlayer(Script script) : script_(std::move(script)) {}

  std::vector<game::Command> act(const game::View& view) override { return script_.act(view); }
  [[nodiscard]] std::string save() const override { return support::pack(script_); }
  void restore(const std::string& saved) override { support::unpack(saved, script_); }

 private:
  Script script_;
};

template <class Script>
std::unique_ptr<game::Player> playing(Script script) {
  return std::make_unique<ScriptedPlayer<Script>>(std::move(script));
}

using Roster = std::vector<std::pair<std::string, PlayerMaker>>;

Roster bundled_players() {
  Roster all;
  for (const auto& strategy : strategies())
    all.emplace_back(strategy.name, [&strategy](int) { return playing(Commander(strategy)); });
  all.emplace_back("untidy-rush",
                   [](int seed) { return playing(UntidyScript(strategies()[0], seed)); });
  all.emplace_back("rush-fsm", [](int) { return playing(RushByMachines()); });
  all.emplace_back("rush-bdi", [](int) { return playing(RushByAgents()); });
  all.emplace_back("rush-hybrid", [](int) { return playing(RushByHybrid()); });
  all.emplace_back("idle", [](int) { return playing(IdleScript()); });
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

}  // namespace jalad::opponents
