#include "support/files.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <codecvt>
#include <cstring>
#include <fstream>
#include <locale>
#include <memory>

#include "support/error.h"

namespace jalad::support {
namespace {

std::string from_utf16(std::string_view bytes, bool little_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    units += static_cast<char16_t>(little_endian ? second << 8 | first : first << 8 | second);
  }
  // Text that is not valid UTF-16 goes on unchanged, for its parser to refuse by line.
  const std::string unchanged(bytes);
  return std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t>(unchanged).to_bytes(
      units);
}

/// Without this, a power cut after the renaming could leave neither the old file nor the new.
void flush_to_disk(const Path& draft, const Path& name) {
  const int descriptor = open(draft.c_str(), O_RDONLY | O_CLOEXEC);
  const int cause = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  if (cause != 0 && cause != EINVAL)
    throw InputError("{}: cannot write it: {}", name.string(), std::strerror(cause));
}

}  // namespace

void check_size(const Path& path, std::size_t size, std::size_t limit) {
  if (size > limit)
    throw InputError("{}: it holds more than the limit of {} MiB", path.string(), limit >> 20);
}

std::string read_bytes(const Path& path) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    throw InputError("{}: this is a folder; name a file", path.string());
  }
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) throw InputError("{}: cannot read it: {}", path.string(), std::strerror(errno));
  if (std::filesystem::is_regular_file(path)) check_size(path, std::filesystem::file_size(path));
  std::string bytes;
  std::array<char, 1 << 16> block{};
  for (int got = 0; (got = gzread(file.get(), block.data(), block.size())) > 0;) {
    check_size(path, bytes.size() + got);
    // Untouched pages cost nothing, and growing by copies would take most of the time.
    if (bytes.size() >= largest_input / 16) bytes.reserve(largest_input);
    bytes.append(block.data(), got);
  }
  int status = Z_OK;
  const char* cause = gzerror(file.get(), &status);
  if (status != Z_OK) throw InputError("{}; the file is damaged, so copy it again", cause);
  return bytes;
}

std::string normalize_text(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes = from_utf16(bytes, bytes[0] == '\xFF');
  }
  std::size_t kept = 0;
  for (std::size_t i = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < bytes.size(); ++i) {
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
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  // A device or pipe must be written to, not replaced.
  if (std::filesystem::is_other(path, error)) return write(path);
  const auto old = std::filesystem::status(path, error);
  if (exists(old) && std::filesystem::is_symlink(path, error))
    return replace_file(std::filesystem::canonical(path), write);
  const Path draft =
      fmt::format("{}.{}.part{}", path.string(), gettid(), path.extension().string());
  try {
    write(draft);
    flush_to_disk(draft, path);
    if (is_regular_file(old)) std::filesystem::permissions(draft, old.permissions(), error);
    std::filesystem::rename(draft, path, error);
    if (error) throw InputError("{}: cannot write it: {}", path.string(), error.message());
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

void write_file(const Path& path, std::string_view contents) {
  replace_file(path, [&](const Path& draft) {
    std::ofstream file(draft, std::ios::binary);
    file << contents;
    file.close();
    if (!file) throw InputError("{}: cannot write it: {}", path.string(), std::strerror(errno));
  });
}

void protect(const Path& other, const Path& out) {
  if (other.empty() || out.empty()) return;
  std::error_code ignored;
  const auto place = [&](const Path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
  };
  if (!std::filesystem::is_other(out, ignored) &&
      (std::filesystem::equivalent(other, out, ignored) || place(other) == place(out)))
    throw InputError(
        "{}: the command has another use for this file, and writing would lose that; name another",
        out.string());
}

}  // namespace jalad::support
