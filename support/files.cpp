#include "support/files.h"

#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>

#include "support/draft.h"
#include "support/encodings.h"
#include "support/error.h"
#include "support/input_guard.h"

namespace jalad::support {

void check_size(const Path& path, std::size_t size, std::size_t limit) {
  if (size > limit)
    throw InputError("{}: it holds more than the limit of {} MiB; see that it is the right file",
                     path.string(), limit >> 20);
}

std::string read_bytes(const Path& path, std::size_t limit) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    throw InputError("{}: this is a folder; name a file", path.string());
  }
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) throw InputError("{}: cannot read it: {}", path.string(), std::strerror(errno));
  note_input(path);
  if (std::filesystem::is_regular_file(path))
    check_size(path, std::filesystem::file_size(path), limit);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  for (int got = 0; (got = gzread(file.get(), block.data(), block.size())) > 0;) {
    check_size(path, bytes.size() + got, limit);
    // Untouched pages cost nothing, and growing by copies would take most of the time.
    if (bytes.size() >= limit / 16) bytes.reserve(limit);
    bytes.append(block.data(), got);
  }
  int status = Z_OK;
  const char* cause = gzerror(file.get(), &status);
  if (status != Z_OK) throw InputError("{}; the file is damaged, so copy it again", cause);
  return bytes;
}

std::string normalize_text(std::string bytes) {
  bytes = decode_marked(std::move(bytes));
  std::size_t kept = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] == '\r' && bytes[i + 1] == '\n') continue;
    bytes[kept++] = bytes[i] == '\r' ? '\n' : bytes[i];
  }
  bytes.resize(kept);
  return bytes;
}

std::string gzipped(std::string_view bytes) {
  constexpr int gzip_format = 16;
  constexpr int memory_level = 8;
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + gzip_format, memory_level,
               Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  const int status = deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  if (status != Z_STREAM_END) throw std::runtime_error("zlib could not compress");
  packed.resize(stream.total_out);
  return packed;
}

void replace_file(const Path& path, const std::function<void(const Path&)>& write) {
  Draft draft(path);
  try {
    write(draft.path());
  } catch (const std::filesystem::filesystem_error& error) {
    // A copy that fails names its source first, even if the draft's disk is full.
    if (error.path2() == draft.path()) draft.fail(error.code().value());
    throw;
  }
  draft.finish();
}

void write_file(const Path& path, std::string_view contents) {
  Draft draft(path);
  std::ofstream file(draft.path(), std::ios::binary);
  file << contents;
  file.close();
  if (!file) draft.fail(errno);
  draft.finish();
}

}  // namespace jalad::support
