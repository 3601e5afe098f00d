#pragma once

#include <optional>
#include <string>

#include "stratagus_bridge/session.h"

namespace jalad::stratagus_bridge {

/// A map in a form that Stratagus can load, for as long as this lives. That is the map itself, or
/// a temporary copy if it is a .pud or was saved in a way that the engine cannot read.
class StagedMap {
 public:
  StagedMap(const Installation& installation, const support::Path& map);

  /// For the header of the log that starts the engine.
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::optional<support::TemporaryFolder> folder_;
  std::string path_;
};

}  // namespace jalad::stratagus_bridge
