#pragma once

#include <map>

#include "arena/opponents/model.h"
#include "planexec/agent/stage.h"

namespace jalad::arena {

/// Rehearses a game whose menu has given the enemy gifts and speed. The agent's own plans were not
/// made for those, so the enemy is played by every bundled model that was watched at that
/// difficulty. Nothing here tells which of them, if any, the real enemy is like.
class HandicapStage : public agent::Stage {
 public:
  /// `fair` remembers the openings. The rules must outlive it.
  HandicapStage(std::shared_ptr<const agent::Stage> fair, const game::Rules& rules, int difficulty);

  [[nodiscard]] agent::Playing start(const game::Position& position, int seed) const override;
  [[nodiscard]] traces::Rehearsal opening(
      const std::string& key, const std::function<traces::Rehearsal()>& rehearse) const override;
  [[nodiscard]] std::vector<agent::Double> doubles() const override;

 private:
  /// By the players' names, for those that fit the rules.
  [[nodiscard]] std::map<std::string, opponents::Timetable> timetables() const;

  std::shared_ptr<const agent::Stage> fair_;
  const game::Rules& rules_;
  int difficulty_;
};

}  // namespace jalad::arena
