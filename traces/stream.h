#pragma once

#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "support/files.h"

struct ZSTD_CCtx_s;

namespace jalad::traces {

/// A file that can be read up to its last append, whatever becomes of the program. It is compressed
/// with zstd if its name ends in ".zst". An older file of that name stays until the first append
/// has succeeded.
class OutputStream {
 public:
  explicit OutputStream(support::Path path);

  void append(std::string_view text, bool last = false);

 private:
  void write(std::string_view text, bool last);

  support::Path path_;
  std::ofstream file_;
  std::shared_ptr<ZSTD_CCtx_s> compressor_;
};

/// Of the text of a trace that is plain or in zstd.
constexpr std::size_t largest_stream = std::size_t{1} << 30;

/// Hands over the text of a plain, gzipped or zstd file, in pieces of whole lines. Of a plain or
/// zstd file that was cut off it gives as much as there is. As Jalad writes them, they are never
/// whole in memory.
void read_stream(const support::Path& path, const std::function<void(std::string_view)>& take);

}  // namespace jalad::traces
