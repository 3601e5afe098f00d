#pragma once

#include <fstream>
#include <memory>
#include <string>
#include <string_view>

#include "support/files.h"

struct ZSTD_CCtx_s;

namespace jalad::traces {

/// A file that can be read up to its last append, whatever becomes of the program. It is compressed
/// with zstd if its name ends in ".zst".
class OutputStream {
 public:
  explicit OutputStream(const support::Path& path);

  void append(std::string_view text, bool last = false);

 private:
  support::Path path_;
  std::ofstream file_;
  std::shared_ptr<ZSTD_CCtx_s> compressor_;
};

/// The text of a plain, gzipped or zstd file; of one that was cut off, as much as there is.
std::string read_stream(const support::Path& path);

}  // namespace jalad::traces
