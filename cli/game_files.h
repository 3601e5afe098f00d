#pragma once

#include <deque>
#include <functional>

#include "cli/options.h"
#include "support/draft.h"

namespace jalad::cli {

/// Where a game's trace, replay and checkpoint are written while it goes on. That is the file that
/// the option names, unless an older one is there. Then it is a draft, so that a game which is
/// interrupted or fails costs no older game.
class GameFiles {
 public:
  /// Throws OutputError if two of them are one file, or one is an input.
  explicit GameFiles(const Options& options);

  [[nodiscard]] const support::Path& trace() const { return trace_; }
  [[nodiscard]] const support::Path& replay() const { return replay_; }
  [[nodiscard]] const support::Path& checkpoint() const { return checkpoint_; }

  /// Plays the game, and then puts its files in the place of the older ones. If it fails, the
  /// drafts stay, since they hold what was played, and a warning names them.
  arena::Report write(const std::function<arena::Report()>& play);

 private:
  struct Replacement {
    explicit Replacement(const support::Path& older) : file(older), draft(older) {}
    support::Path file;
    support::Draft draft;
  };

  support::Path place_for(const support::Path& file);
  /// Of two games that broke off, the later takes the names, and the earlier is kept as drafts.
  void supersede_failure();

  std::deque<Replacement> replacements_;
  support::Path trace_;
  support::Path replay_;
  support::Path checkpoint_;
};

}  // namespace jalad::cli
