#pragma once

#include <string>

#include "ide/request.h"
#include "ide/studio.h"

namespace jalad::ide {

std::string revision_of(const std::string& text);

/// Saves the request's `text` as a file of the workspace, whose contents were just read as
/// `stored`. Unless the request has that `revision`, it needs `overwrite`, and the file goes to the
/// trash.
Json save_text(Studio& studio, const std::string& name, const std::string& stored,
               const Request& request);

}  // namespace jalad::ide
