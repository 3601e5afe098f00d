#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "support/files.h"

namespace jalad::training {

/// How one game of a training went.
struct Bout {
  double score = 0;  ///< From 0 to 1, in whole thousandths. docs/training.md says how it is given.
  bool won = false;

  bool operator==(const Bout&) const = default;

  void fields(auto&& visit) {
    visit("score", score);
    visit("won", won);
  }
};
using Bouts = std::vector<Bout>;

double mean_score(const Bouts& bouts);
int wins_in(const Bouts& bouts);

/// The results of a training's batches of games, in its folder. A training is resumed, and its
/// parts are merged, by doing it again with what is known here. Each process writes a file of its
/// own, so machines can share the folder or copy their files into one. Threads can share a logbook.
class Logbook {
 public:
  /// Throws InputError if the folder has games of a run with another hash.
  Logbook(const support::Path& folder, std::string run);

  /// What `play` gives, or gave when it was last called for this name.
  Bouts batch(const std::string& name, std::size_t size, const std::function<Bouts()>& play);

 private:
  std::string run_;
  support::Path file_;
  std::mutex mutex_;
  std::map<std::string, Bouts> known_;
};

}  // namespace jalad::training
