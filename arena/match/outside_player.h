#pragma once

#include <optional>
#include <string>

#include "arena/match/outside_terms.h"
#include "behaviors/vocabulary.h"
#include "support/process.h"
#include "traces/trace.h"

namespace jalad::arena {

/// A program that plays one seat of one game. It is started at the first beat that it has to play.
/// If it crashes, writes nonsense or is silent, act() throws EngineError. It must be destroyed by
/// the thread that played it.
class OutsidePlayer : public game::Player {
 public:
  /// The vocabulary has the goals that it can label its orders with.
  OutsidePlayer(std::string name, int seed, OutsideTerms terms, behaviors::Vocabulary vocabulary);

  /// To be called before the first beat.
  void take_seat(const traces::Header& header, int slot, game::Cycle max_cycles);
  std::vector<game::Command> act(const game::View& view) override;
  /// Whether it is the caller, and has closed our input. That abandons the game.
  [[nodiscard]] bool left() const { return caller_ && caller_->closed(); }
  /// Takes all the events of a beat, and keeps its own refused orders for the next frame.
  void hear(const traces::Events& events);
  /// Says how the game ended for it, with the last state unless the game broke off, and gives the
  /// program time to finish.
  void leave(const traces::Ending& ending, const game::View* view);

  /// A program has no state that we could save. To resume, it is shown the game's past.
  [[nodiscard]] std::string save() const override { return {}; }
  void restore(const std::string& /*saved*/) override {}

 private:
  void start();
  support::Json frame(const game::View& view);
  /// Empty lines are passed over.
  std::optional<std::string> next_line(support::LineChannel::Deadline deadline);
  [[nodiscard]] support::LineChannel::Deadline in(std::chrono::duration<double> time) const;
  [[noreturn]] void fail_closed();
  [[noreturn]] void fail(const std::string& cause, const std::string& remedy);

  std::string name_;
  int seed_;
  OutsideTerms terms_;
  behaviors::Vocabulary vocabulary_;
  int slot_ = 0;
  support::Json start_;
  std::optional<support::Process> process_;
  std::optional<support::LineChannel> caller_;
  support::LineChannel* channel_ = nullptr;  // One of those two's, while the program plays.
  std::optional<game::State> told_;
  support::Json::Array refused_;
  int lines_ = 0;
};

}  // namespace jalad::arena
