#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "arena/arena.h"
#include "ide/breakpoints.h"
#include "ide/desk.h"
#include "ide/jobs.h"
#include "ide/pace.h"
#include "ide/recording.h"

namespace jalad::ide {

/// A game that is being played.
struct LiveGame {
  explicit LiveGame(Pace::Setting setting) : pace(setting) {}

  Pace pace;
  game::Cycle paced_from{};  ///< Before this, it goes at full speed and past breakpoints.
  Recording recording;
  std::unique_ptr<Breakpoints> breakpoints;  ///< If the agent plays it.
  std::shared_ptr<Desk> desk;                ///< If a person does.
  std::atomic<int> job = 0;
  std::atomic<bool> under_way = false;  ///< Until then, it belongs to its job alone.

  /// If a person plays it under fog, their slot. Nothing else may be shown of it until it is over.
  [[nodiscard]] std::optional<int> confined_to() const;
  /// Its `job`, pace, `breakpoints` and `hit`.
  [[nodiscard]] support::Json status() const;
};

/// The games that are being played, by the names of their traces.
class LiveGames {
 public:
  struct Start {
    std::string name;     ///< For the trace, without folder and extension. It may get a number.
    support::Json about;  ///< For its job.
    std::shared_ptr<LiveGame> game;
    std::shared_ptr<arena::Arena> arena;
    arena::Fixture fixture;  ///< With `human_name` as the player, the game gets a desk.
    std::function<void(const std::string& trace)> on_begin;
  };

  explicit LiveGames(const Workspace& workspace) : workspace_(workspace) {}

  /// Returns the trace's name once the game has reached `paced_from`, or throws what kept it from
  /// getting there, and then leaves no trace.
  std::string start(Start start, Jobs& jobs);
  /// Null if it is not being played.
  [[nodiscard]] std::shared_ptr<LiveGame> find(const std::string& trace) const;

 private:
  std::string enter(const std::string& wanted, const std::shared_ptr<LiveGame>& game);
  void leave(const std::string& trace);

  const Workspace& workspace_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<LiveGame>> games_;
};

}  // namespace jalad::ide
