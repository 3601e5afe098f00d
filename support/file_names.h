#pragma once

#include <string>

#include "support/files.h"

namespace jalad::support {

/// In lower case, with its dot.
std::string extension_of(const Path& file);

/// A file's name without ".zst" or ".gz".
Path uncompressed(const Path& file);

/// The extension under any ".zst" or ".gz".
inline std::string format_of(const Path& file) { return extension_of(uncompressed(file)); }

/// JSON has a name that is not UTF-8 in another spelling. Given a path from JSON, this finds the
/// folders and the file that were meant. What exists as it is spelled, or not at all, is unchanged.
Path spelled_as_on_disk(const Path& path);

/// Whether a file is one that replace_file() is writing, or was when it was killed.
inline bool is_draft(const Path& file) { return file.stem().extension() == ".part"; }

}  // namespace jalad::support
