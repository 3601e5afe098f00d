#pragma once

#include <memory>
#include <set>
#include <string>

#include "behaviors/vocabulary.h"
#include "reflexes/acts.h"
#include "reflexes/config.h"
#include "reflexes/lua_module.h"
#include "reflexes/posh.h"
#include "traces/event.h"

namespace jalad::reflexes {

/// The senses and acts that need no Lua. A sensor's argument follows a hyphen, as in
/// `count-worker`.
Repertoire standard_repertoire(const behaviors::Vocabulary& vocabulary);

/// A plan with its Lua, ready to run. It never changes, so players can share one.
struct Program {
  /// Errors throw InputError, with the line of `source` or of the Lua beside it.
  Program(const ReflexConfig& chosen, behaviors::Vocabulary words,
          const std::string& source = "reflexes.lap");

  ReflexConfig config;
  behaviors::Vocabulary vocabulary;
  LuaModule::Source lua;
  std::vector<behaviors::Call> sensors;  ///< For the first of the repertoire's senses.
  Repertoire repertoire;                 ///< The standard ones, and then those in Lua.
  Posh posh;
};

/// The layer that reacts within a beat. It is a value.
class Reflexes {
 public:
  explicit Reflexes(std::shared_ptr<const Program> program = nullptr)
      : program_(std::move(program)) {}

  /// `claims` are the units that the plan has a task for.
  std::vector<game::Command> act(const game::View& view, const game::Claims& claims,
                                 traces::Events& events);
  /// Goes on with another plan, whose drives begin at their roots.
  void revise(std::shared_ptr<const Program> program);

  /// The units that the plan must leave alone for now.
  [[nodiscard]] std::set<game::UnitId> borrowed() const;

  void saved(auto&& keep) { keep(drives_, loans_, chores_, alarm_, lua_); }

 private:
  class Beat;

  std::shared_ptr<const Program> program_;
  std::vector<DriveState> drives_;
  Loans loans_;
  Chores chores_;
  Alarm alarm_;
  LuaModule lua_;
};

}  // namespace jalad::reflexes
