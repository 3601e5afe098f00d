#include "traces/stream.h"

#include <zstd.h>

#include <array>
#include <cstring>

#include "support/error.h"
#include "support/text.h"

namespace jalad::traces {
namespace {

using support::InputError;

constexpr int compression_level = 6;
constexpr std::string_view zstd_mark = "\x28\xB5\x2F\xFD";
constexpr std::string_view plain_mark = "{\"";
using Block = std::array<char, 1 << 16>;

}  // namespace

OutputStream::OutputStream(const support::Path& path) : path_(path) {
  if (std::error_code ignored; path.has_parent_path())
    std::filesystem::create_directories(path.parent_path(), ignored);
  file_.open(path, std::ios::binary);
  if (support::lowercase(path.extension().string()) == ".zst") {
    compressor_.reset(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_checksumFlag, 1);
  }
  if (!file_) throw InputError("{}: cannot write it: {}", path_.string(), std::strerror(errno));
}

void OutputStream::append(std::string_view text, bool last) {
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

void read_stream(const support::Path& path, const std::function<void(std::string_view)>& take) {
  std::ifstream file(path, std::ios::binary);
  Block input;
  const auto next = [&] {
    file.read(input.data(), input.size());
    return std::string_view(input.data(), file.gcount());
  };
  auto bytes = std::filesystem::is_regular_file(path) ? next() : "";
  const bool packed = bytes.starts_with(zstd_mark);
  if (!packed && !bytes.starts_with(plain_mark)) return take(support::read_text(path));

  std::string text;
  const auto pass_on = [&](std::string_view more) {
    text += more;
    if (text.size() > support::largest_input)
      throw InputError("{}: larger than the limit of 1 GiB", path.string());
    // Anything else may be UTF-16, which cannot be cut at a byte.
    if (!text.starts_with(plain_mark) || more.find('\n') == std::string_view::npos) return;
    const auto whole = text.rfind('\n') + 1;
    take(support::normalize_text(text.substr(0, whole)));
    text.erase(0, whole);
  };
  const std::shared_ptr<ZSTD_DCtx> decompressor(ZSTD_createDCtx(), ZSTD_freeDCtx);
  for (Block block; !bytes.empty(); bytes = next()) {
    if (!packed) pass_on(bytes);
    ZSTD_inBuffer from{bytes.data(), bytes.size(), 0};
    for (bool more = packed; more;) {
      ZSTD_outBuffer to{block.data(), block.size(), 0};
      const auto status = ZSTD_decompressStream(decompressor.get(), &to, &from);
      if (ZSTD_isError(status) != 0)
        throw InputError("{}: the file is damaged ({}); copy it again", path.string(),
                         ZSTD_getErrorName(status));
      pass_on({block.data(), to.pos});
      more = from.pos < from.size || to.pos == to.size;
    }
  }
  take(support::normalize_text(std::move(text)));
}

}  // namespace jalad::traces
