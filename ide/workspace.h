#pragma once

#include <string>
#include <vector>

#include "support/files.h"

namespace jalad::ide {

using support::Path;

/// The one folder that the IDE works in. Its files go by their names from there.
class Workspace {
 public:
  /// Makes the folder if need be.
  explicit Workspace(const Path& folder);

  [[nodiscard]] const Path& folder() const { return folder_; }

  /// Throws InputError for a name that leads out of the folder, also through a link.
  [[nodiscard]] Path path(const std::string& name) const;
  /// Likewise, and the file must be there, with a name that `fits`. `what` is for the error.
  [[nodiscard]] Path existing(const std::string& name, bool (*fits)(const Path&),
                              const char* what) const;
  /// The place of one of the IDE's own files, in a hidden folder.
  [[nodiscard]] Path own(const std::string& name) const { return path(".jalad/" + name); }

  /// Without links, hidden files and those that are half written.
  [[nodiscard]] std::vector<std::string> files(bool (*fits)(const Path&)) const;

  /// Copies a file to the trash, before it is deleted or replaced. Gives its name there.
  std::string keep_copy(const std::string& name) const;

  /// `name`, or if that is taken, the same with a number before its extensions.
  [[nodiscard]] std::string free_name(const std::string& name) const;

  /// A message for a page: paths have become names, and commands the IDE's controls.
  [[nodiscard]] std::string shortened(std::string message) const;

 private:
  Path folder_;
};

bool is_case_base(const Path& file);
/// By its name alone, so the Lua of the reflexes passes too.
bool is_ai_script(const Path& file);

/// In milliseconds since 1970.
std::int64_t modified_at(const Path& file);

/// Changes whenever the file does. Empty if there is none.
std::string stamp(const Path& file);

}  // namespace jalad::ide
