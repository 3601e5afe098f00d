#pragma once

#include <functional>
#include <memory>
#include <string>

#include "arena/match/match.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/session.h"
#include "support/registry.h"

namespace jalad::arena {

struct Fixture;

/// The names of the two engines that come with Jalad.
constexpr auto builtin_engine = "builtin";
constexpr auto real_engine = "stratagus";

/// What an engine can do besides letting two of Jalad's players meet.
struct Abilities {
  bool stock_ais = false;  ///< It has AIs of its own, with levels of difficulty.
  bool window = false;     ///< It can show a game, and a person can play in it.
  bool replays = false;    ///< It writes native replays.
  bool handicaps = false;  ///< At a high difficulty, it favors the first seat's enemies.
};

/// What an engine is started with.
struct EngineContext {
  const game::Rules& rules;
  stratagus_bridge::Installation installation;
  wargus_files::MapCache& maps;
  std::function<void(const std::string&)> warn;
  /// Of a game that is played again from its trace. An earlier release may have read the map
  /// otherwise, so an engine that can takes its units from here.
  const game::State* first_beat = nullptr;
};

/// One kind of engine. Only `start` is needed; the other functions can be empty.
struct EngineKind {
  std::string title;  ///< For people.
  Abilities can;
  std::function<std::unique_ptr<game::Engine>(const game::Setup&, const EngineContext&)> start;
  /// Goes on from what Engine::save() gave.
  std::function<std::unique_ptr<game::Engine>(const std::string& saved, const EngineContext&)>
      resume;
  /// Of an engine that is a program of its own. It throws InputError, saying what to do, unless
  /// that is there.
  std::function<void(const stratagus_bridge::Installation&)> require_installed;
  /// Lets a person play a stock AI with no beat from Jalad, and writes the fixture's trace.
  std::function<Report(const Fixture&, const game::Setup&, const EngineContext&)> record_natively;
};

/// By the names that --engine takes. Add to them before any thread starts.
support::Registry<EngineKind>& known_engines();

/// The name of the first engine that has an ability.
std::string engine_that_can(bool Abilities::*ability);

}  // namespace jalad::arena
