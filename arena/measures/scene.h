#pragma once

#include <functional>

#include "arena/measures/conformance.h"
#include "support/temporary_folder.h"

namespace jalad::arena {

/// A small map that is set up and then played, with humans in slot 0 and orcs in slot 1.
class Scene {
 public:
  static constexpr int side = 32;

  Scene(const EngineMaker& make_engine, const game::Rules& rules);

  [[nodiscard]] const game::Rules& rules() const { return rules_; }
  [[nodiscard]] game::TypeId type(const std::string& role, int owner = 0) const {
    return rules_.require(role, owner == 1 ? game::Race::orc : game::Race::human);
  }
  void add(const std::string& role, int owner, game::Tile tile);
  void paint(game::Box box, game::Ground ground);
  /// Water, with a rim of coast.
  void flood(game::Box box);
  void start(int seed = 1);

  [[nodiscard]] game::View view(int slot = 0) const { return {engine_->state(), rules_, slot}; }
  [[nodiscard]] std::vector<game::UnitId> all(const std::string& role, int slot = 0) const;
  /// Gives the orders, and then the cycles until `over` holds.
  int run(std::vector<game::Order> orders, const std::function<bool()>& over);
  /// Has a building of the slot research an upgrade, and waits for it.
  void research(const std::string& role, int slot = 0);

 private:
  const EngineMaker& make_engine_;
  const game::Rules& rules_;
  game::State map_;
  support::TemporaryFolder folder_;
  std::unique_ptr<game::Engine> engine_;
};

/// Scenes by name, each of which gives the cycles that something took.
using TimedScenes = std::vector<std::pair<std::string, std::function<int(Scene&)>>>;

}  // namespace jalad::arena
