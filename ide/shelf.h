#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "ide/recording.h"
#include "ide/workspace.h"

namespace jalad::ide {

/// What can be said of a trace without reading its states.
struct TraceSummary {
  std::string name;
  std::string stamp;
  std::int64_t modified = 0;  ///< In milliseconds since 1970.
  std::optional<traces::Header> header;
  std::optional<traces::Ending> ending;
  std::optional<std::string> error;  ///< Why it cannot be read.
  std::set<std::string> wordings;    ///< Of the behaviors that it used.
};

/// The traces of a workspace. A file is read again only when it has changed.
class Shelf {
 public:
  Shelf(const Workspace& workspace, const game::Rules& rules)
      : workspace_(workspace), rules_(rules) {}

  [[nodiscard]] Path path(const std::string& name) const;
  /// The last few that were asked for stay in memory. One without orders gets those that its
  /// states show, as it does for learning.
  std::shared_ptr<const Recording> open(const std::string& name);
  /// The newest first.
  std::vector<TraceSummary> list();
  /// The one that the IDE had the agent play a trace with, or "".
  std::string case_base_of(const std::string& trace);

 private:
  struct Opened {
    Path file;
    std::string stamp;
    std::shared_ptr<const Recording> recording;
  };

  const Workspace& workspace_;
  const game::Rules& rules_;
  std::mutex opening_;
  std::list<Opened> opened_;  // The latest first.
  std::mutex listing_;
  std::map<std::string, TraceSummary> summaries_;
  std::map<std::string, std::string> case_bases_;  // By the stamp of an origin's file.
};

}  // namespace jalad::ide
