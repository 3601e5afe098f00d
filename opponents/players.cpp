#include "opponents/players.h"

#include "opponents/scripted_army.h"
#include "opponents/scripted_base.h"
#include "opponents/untidy.h"
#include "support/archive.h"

namespace jalad::opponents {
namespace {

/// The untidy twin of the first strategy.
constexpr auto untidy_name = "untidy-rush";
/// Gives no orders.
constexpr auto idle_name = "idle";

struct TidyScript {
  ScriptedBase base;
  ScriptedArmy army;

  std::vector<game::Command> act(const game::View& view) {
    auto commands = base.act(view);
    for (auto& command : army.act(view)) commands.push_back(std::move(command));
    return commands;
  }
  void saved(auto&& keep) { keep(base, army); }
};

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
  names.insert(names.end(), {untidy_name, idle_name});
  return names;
}

std::unique_ptr<game::Player> make_player(const std::string& name, int seed) {
  if (name == untidy_name) return playing(UntidyScript(strategies()[0], seed));
  if (name == idle_name) return playing(IdleScript());
  for (const auto& strategy : strategies()) {
    if (strategy.name == name)
      return playing(TidyScript{ScriptedBase(strategy), ScriptedArmy(strategy)});
  }
  return nullptr;
}

}  // namespace jalad::opponents
