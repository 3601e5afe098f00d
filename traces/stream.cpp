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

std::string read_stream(const support::Path& path) {
  auto bytes = support::read_bytes(path);
  if (!bytes.starts_with("\x28\xB5\x2F\xFD")) return support::normalize_text(std::move(bytes));
  const std::shared_ptr<ZSTD_DCtx> decompressor(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
  std::string text;
  Block block;
  for (bool more = true; more;) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    const auto status = ZSTD_decompressStream(decompressor.get(), &output, &input);
    if (ZSTD_isError(status) != 0)
      throw InputError("{}: the file is damaged ({}); copy it again", path.string(),
                       ZSTD_getErrorName(status));
    text.append(block.data(), output.pos);
    if (text.size() > support::largest_input)
      throw InputError("{}: larger than the limit of 1 GiB", path.string());
    more = input.pos < input.size || output.pos == output.size;
  }
  return support::normalize_text(std::move(text));
}

}  // namespace jalad::traces
