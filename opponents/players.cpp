#include "opponents/players.h"

#include "opponents/commander.h"
#include "opponents/rush/ways.h"
#include "opponents/untidy.h"
#include "support/archive.h"

namespace jalad::opponents {
namespace {

/// The untidy twin of the first strategy.
constexpr auto untidy_name = "untidy-rush";
/// Gives no orders.
constexpr auto idle_name = "idle";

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

}  // namespace

std::vector<std::string> player_names() {
  std::vector<std::string> names;
  for (const auto& strategy : strategies()) names.push_back(strategy.name);
  names.insert(names.end(), {untidy_name, "rush-fsm", "rush-bdi", "rush-hybrid", idle_name});
  return names;
}

std::unique_ptr<game::Player> make_player(const std::string& name, int seed) {
  if (name == untidy_name) return playing(UntidyScript(strategies()[0], seed));
  if (name == "rush-fsm") return playing(RushByMachines());
  if (name == "rush-bdi") return playing(RushByAgents());
  if (name == "rush-hybrid") return playing(RushByHybrid());
  if (name == idle_name) return playing(IdleScript());
  for (const auto& strategy : strategies()) {
    if (strategy.name == name) return playing(Commander(strategy));
  }
  return nullptr;
}

}  // namespace jalad::opponents
