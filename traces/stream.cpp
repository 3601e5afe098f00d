#include "traces/stream.h"

#include <zstd.h>

#include <array>
#include <cstring>

#include "support/error.h"
#include "support/file_names.h"

namespace jalad::traces {
namespace {

using support::InputError;

constexpr int compression_level = 6;
constexpr std::size_t largest_piece = 2048;
constexpr std::string_view zstd_mark = "\x28\xB5\x2F\xFD";
constexpr std::string_view plain_mark = "{\"";
using Block = std::array<char, 1 << 16>;

using Taker = std::function<void(std::string_view)>;

/// Hands over a plain or zstd file's bytes, a block at a time.
void read_blocks(const support::Path& path, bool packed, const Taker& take) {
  std::ifstream file(path, std::ios::binary);
  const std::shared_ptr<ZSTD_DCtx> decompressor(ZSTD_createDCtx(), ZSTD_freeDCtx);
  Block input;
  Block block;
  while (file.read(input.data(), input.size()).gcount() > 0) {
    ZSTD_inBuffer from{input.data(), static_cast<std::size_t>(file.gcount()), 0};
    if (!packed) take({input.data(), from.size});
    for (bool more = packed; more;) {
      ZSTD_outBuffer to{block.data(), block.size(), 0};
      const auto status = ZSTD_decompressStream(decompressor.get(), &to, &from);
      if (ZSTD_isError(status) != 0)
        throw InputError("{}: the file is damaged ({}); copy it again", path.string(),
                         ZSTD_getErrorName(status));
      take({block.data(), to.pos});
      more = from.pos < from.size || to.pos == to.size;
    }
  }
}

/// Unpacking is far quicker than parsing, so what is too large is refused before any of that.
void check_length(const support::Path& path, bool packed) {
  support::check_size(path, std::filesystem::file_size(path), largest_stream);
  if (!packed) return;
  std::size_t size = 0;
  read_blocks(path, packed, [&](std::string_view more) {
    support::check_size(path, size += more.size(), largest_stream);
  });
}

}  // namespace

OutputStream::OutputStream(support::Path path) : path_(std::move(path)) {
  const auto extension = support::extension_of(path_);
  if (extension == ".gz")
    throw InputError("{}: a game is not traced in gzip; end the name in .jsonl.zst",
                     path_.string());
  if (extension == ".zst") {
    compressor_.reset(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_checksumFlag, 1);
  }
}

void OutputStream::append(std::string_view text, bool last) {
  if (file_.is_open()) return write(text, last);
  support::replace_file(path_, [&](const support::Path& draft) {
    file_.open(draft, std::ios::binary);
    if (!file_) throw InputError("{}: cannot write it: {}", path_.string(), std::strerror(errno));
    // In pieces, so that a copy which is cut short loses little.
    for (; text.size() > largest_piece; text.remove_prefix(largest_piece))
      write(text.substr(0, largest_piece), false);
    write(text, last);
  });
}

void OutputStream::write(std::string_view text, bool last) {
  if (compressor_) {
    ZSTD_inBuffer input{text.data(), text.size(), 0};
    Block block;
    for (std::size_t left = 1; left > 0;) {
      ZSTD_outBuffer output{block.data(), block.size(), 0};
      left = ZSTD_compressStream2(compressor_.get(), &output, &input,
                                  last ? ZSTD_e_end : ZSTD_e_flush);
      if (ZSTD_isError(left) != 0) throw std::runtime_error(ZSTD_getErrorName(left));
      file_ << std::string_view(block.data(), output.pos);
    }
  } else {
    file_ << text;
  }
  if (!file_.flush())
    throw InputError("{}: cannot write it: {}", path_.string(), std::strerror(errno));
}

void read_stream(const support::Path& path, const Taker& take) {
  std::string start(zstd_mark.size(), '\0');
  if (std::filesystem::is_regular_file(path))
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  const bool packed = start == zstd_mark;
  if (!packed && !start.starts_with(plain_mark)) return take(support::read_text(path));

  check_length(path, packed);
  std::string text;
  read_blocks(path, packed, [&](std::string_view more) {
    text += more;
    support::check_size(path, text.size());
    // Anything else may be UTF-16, which cannot be cut at a byte.
    if (!text.starts_with(plain_mark) || more.find('\n') == std::string_view::npos) return;
    const auto whole = text.rfind('\n') + 1;
    take(support::normalize_text(text.substr(0, whole)));
    text.erase(0, whole);
  });
  take(support::normalize_text(std::move(text)));
}

}  // namespace jalad::traces
