#include "opponents/players.h"

#include "opponents/untidy.h"

namespace jalad::opponents {
namespace {

/// The untidy twin of the first strategy.
constexpr auto untidy_name = "untidy-rush";
/// Gives no orders.
constexpr auto idle_name = "idle";

class ScriptedPlayer : public game::Player {
 public:
  explicit ScriptedPlayer(const Strategy& strategy) : base_(strategy), army_(strategy) {}

  std::vector<game::Command> act(const game::View& view) override {
    auto commands = base_.act(view);
    for (auto& command : army_.act(view)) commands.push_back(std::move(command));
    return commands;
  }

 private:
  ScriptedBase base_;
  ScriptedArmy army_;
};

class IdlePlayer : public game::Player {
 public:
  std::vector<game::Command> act(const game::View& /*view*/) override { return {}; }
};

}  // namespace

std::vector<std::string> player_names() {
  std::vector<std::string> names;
  for (const auto& strategy : strategies()) names.push_back(strategy.name);
  names.insert(names.end(), {untidy_name, idle_name});
  return names;
}

std::unique_ptr<game::Player> make_player(const std::string& name, int seed) {
  if (name == untidy_name) return std::make_unique<UntidyPlayer>(strategies()[0], seed);
  if (name == idle_name) return std::make_unique<IdlePlayer>();
  for (const auto& strategy : strategies()) {
    if (strategy.name == name) return std::make_unique<ScriptedPlayer>(strategy);
  }
  return nullptr;
}

}  // namespace jalad::opponents
