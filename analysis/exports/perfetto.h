#pragma once

#include <ostream>

#include "analysis/diagnosis/detector.h"

namespace jalad::exports {

/// Writes games in the Trace Event format, which Perfetto opens. Each is a process. A goal is a
/// slice with its behaviors inside, on a track that it shares with no goal of the same time.
class Perfetto {
 public:
  explicit Perfetto(std::ostream& out);

  /// The detector has seen the whole game.
  void add(const diagnosis::Detector& game, const std::string& name);
  void finish();

 private:
  void write(support::Json event);
  /// A track of that name with nothing on it from `from`, which is then taken until `to`.
  int track(const std::string& name, game::Cycle from, game::Cycle to);
  void slice(int track, const std::string& name, game::Cycle from, game::Cycle to,
             support::Json arguments);
  void add_goal(const diagnosis::AbstractTrace& game, const diagnosis::History::Node& goal);

  std::ostream& out_;
  bool empty_ = true;
  int process_ = 0;
  int last_track_ = 0;
  std::map<std::string, std::vector<std::pair<int, game::Cycle>>> tracks_;
};

}  // namespace jalad::exports
