#pragma once

#include <memory>
#include <set>
#include <string>

#include "planexec/reflexes/acts.h"
#include "planexec/reflexes/program.h"
#include "traces/event.h"

namespace jalad::reflexes {

/// The layer that reacts within a beat. It is a value.
class Reflexes {
 public:
  explicit Reflexes(std::shared_ptr<const Program> program = nullptr)
      : program_(std::move(program)) {}

  /// `claims` are the units that the plan has a task for.
  std::vector<game::Command> act(const game::View& view, const game::Claims& claims,
                                 traces::Events& events);
  /// Says which resource the plan's workforce is short of, before a beat.
  void want(std::optional<game::Resource> resource) { wanted_ = resource; }
  /// Goes on with another plan, whose drives begin at their roots.
  void revise(std::shared_ptr<const Program> program);

  /// Null if there are no reflexes.
  [[nodiscard]] const std::shared_ptr<const Program>& program() const { return program_; }
  /// The units that the plan must leave alone for now.
  [[nodiscard]] std::set<game::UnitId> borrowed() const;

  void saved(auto&& keep) {
    keep("drives", drives_);
    keep("loans", loans_);
    keep("chores", chores_);
    keep("alarm", alarm_);
    keep("lua", lua_);
  }

 private:
  class Beat;

  std::shared_ptr<const Program> program_;
  std::vector<DriveState> drives_;
  Loans loans_;
  std::optional<game::Resource> wanted_;
  Chores chores_;
  Alarm alarm_;
  LuaModule lua_;
};

}  // namespace jalad::reflexes
