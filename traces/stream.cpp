#include "traces/stream.h"

#include <zstd.h>

#include <array>
#include <cstring>
#include <sstream>

#include "support/error.h"
#include "support/file_names.h"
#include "support/input_guard.h"
#include "support/json_lines.h"

namespace jalad::traces {
namespace {

using support::InputError;

constexpr int compression_level = 6;
constexpr std::size_t largest_piece = 2048;
constexpr std::string_view zstd_mark = "\x28\xB5\x2F\xFD";
/// After a byte from 0x50 to 0x5F, this begins a frame without text. pzstd writes one first.
constexpr std::string_view skippable_mark = "\x2A\x4D\x18";
constexpr std::string_view plain_mark = "{\"";
using Block = std::array<char, 1 << 16>;

using Taker = std::function<void(std::string_view)>;

bool is_packed(std::string_view start) {
  return start.starts_with(zstd_mark) || (!start.empty() && (start[0] & 0xF0) == 0x50 &&
                                          start.substr(1).starts_with(skippable_mark));
}

/// Hands over a plain or zstd file's bytes from its start, a block at a time.
void read_blocks(const support::Path& path, std::istream& file, bool packed, const Taker& take) {
  file.clear();
  file.seekg(0);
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
void check_length(const support::Path& path, std::istream& file) {
  std::size_t size = 0;
  read_blocks(path, file, true, [&](std::string_view more) {
    support::check_size(path, size += more.size(), largest_stream);
  });
}

/// Hands over text in pieces of about a block, and refuses a line that is too long to parse.
class Pieces {
 public:
  Pieces(const support::Path& path, const Taker& take) : path_(path), take_(take) {}

  void add(std::string_view text) {
    while (!text.empty()) {
      const auto end = std::min(text.find('\n', sizeof(Block)), text.size() - 1) + 1;
      const auto piece = text.substr(0, end);
      // Only the last line of a piece can be longer than a block.
      const auto before = piece.substr(0, piece.substr(0, end - 1).rfind('\n') + 1);
      lines_ += std::ranges::count(before, '\n') + 1;
      support::check_line(path_, lines_, piece.size() - before.size());
      take_(piece);
      text.remove_prefix(end);
    }
  }

 private:
  const support::Path& path_;
  const Taker& take_;
  long lines_ = 0;
};

void read_in_blocks(const support::Path& path, std::istream& file, bool packed, Pieces& pieces) {
  if (packed) check_length(path, file);
  std::string text;
  read_blocks(path, file, packed, [&](std::string_view more) {
    text += more;
    support::check_size(path, text.size());
    // Anything else may be UTF-16, which cannot be cut at a byte.
    if (!text.starts_with(plain_mark) || more.find('\n') == std::string_view::npos) return;
    const auto whole = text.rfind('\n') + 1;
    pieces.add(support::normalize_text(text.substr(0, whole)));
    text.erase(0, whole);
  });
  pieces.add(support::normalize_text(std::move(text)));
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
  std::ifstream file;
  if (std::filesystem::is_regular_file(path)) {
    file.open(path, std::ios::binary);
    file.read(start.data(), std::ssize(start));
  }
  Pieces pieces(path, take);
  if (is_packed(start) || start.starts_with(plain_mark)) {
    support::note_input(path);
    support::check_size(path, std::filesystem::file_size(path), largest_stream);
    return read_in_blocks(path, file, is_packed(start), pieces);
  }
  // A pipe can be read only once, so it too is read whole.
  auto bytes = support::read_bytes(path);
  if (!is_packed(bytes)) return pieces.add(support::normalize_text(std::move(bytes)));
  std::istringstream packed(std::move(bytes));
  read_in_blocks(path, packed, true, pieces);
}

}  // namespace jalad::traces
