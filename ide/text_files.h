#pragma once

#include <string>

#include "ide/request.h"
#include "ide/studio.h"

namespace jalad::ide {

std::string revision_of(const std::string& text);

/// A new text for a file of the workspace.
struct TextEdit {
  std::string name;
  std::string stored;  ///< The file's contents, just read.
  std::string text;
  std::string revision;  ///< What `text` was made from.
};

/// Saves all or none. A file that is no longer at its `revision` needs `overwrite`, and goes to the
/// trash.
void save_texts(Studio& studio, const std::vector<TextEdit>& edits, bool overwrite);

/// Likewise for a request with `text`, `revision` and `overwrite`.
Json save_text(Studio& studio, const std::string& name, const std::string& stored,
               const Request& request);

}  // namespace jalad::ide
