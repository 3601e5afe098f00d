#pragma once

#include <optional>
#include <string>

#include "arena/repair/retake.h"
#include "ide/workspace.h"

namespace jalad::ide {

/// How the IDE had the agent play a game or a tournament: what it takes to play a game again once
/// the case base has changed.
struct Origin {
  std::string case_base;
  std::optional<std::string> resumed_from;  ///< A trace. The last leg begins where they part.
  std::vector<arena::Leg> legs;
  std::optional<casebase::Snapshot> opponent;

  /// That of a trace, or of the tournament whose folder it is in.
  static std::optional<Origin> read(const Workspace& workspace, const std::string& trace,
                                    const game::Rules& rules);
  /// `name` is a trace's or a folder's.
  void write(const Workspace& workspace, const std::string& name) const;
  /// With `kept`, the trace's copy in the trash, it goes beside that.
  static void remove(const Workspace& workspace, const std::string& name,
                     const std::string& kept = "");
  /// Where that of a trace or folder is kept, if it has one.
  static Path file_of(const Workspace& workspace, const std::string& name);
  /// The file that read() would read.
  static std::optional<Path> find(const Workspace& workspace, const std::string& trace);
  /// Only that member of such a file.
  static std::string case_base_in(const Path& file);
};

}  // namespace jalad::ide
