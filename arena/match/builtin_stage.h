#pragma once

#include <future>
#include <map>
#include <mutex>

#include "planexec/agent/stage.h"
#include "support/files.h"

namespace jalad::arena {

/// Rehearses on the built-in engine, and remembers openings: for as long as it lasts, and in the
/// files of a folder. The rules must outlive it.
class BuiltinStage : public agent::Stage {
 public:
  /// With an empty path, it writes and reads no files.
  BuiltinStage(const game::Rules& rules, support::Path folder)
      : rules_(rules), folder_(std::move(folder)) {}

  [[nodiscard]] agent::Playing start(const game::Position& position, int seed) const override;
  [[nodiscard]] traces::Rehearsal opening(
      const std::string& key, const std::function<traces::Rehearsal()>& rehearse) const override;

 private:
  struct Opening {
    std::mutex mutex;  ///< Held while it is worked out, so that two games do not both do that.
    std::optional<traces::Rehearsal> answer;
  };

  [[nodiscard]] traces::Rehearsal from_file_or(
      const std::string& key, const std::function<traces::Rehearsal()>& rehearse) const;

  const game::Rules& rules_;
  support::Path folder_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Opening> openings_;
};

/// $JALAD_CACHE, or else jalad in the user's cache folder. Empty if the first is "off".
support::Path usual_cache_folder();

}  // namespace jalad::arena
