#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace jalad::support {

using Path = std::filesystem::path;

/// No input that is read whole may be larger than this once decompressed.
constexpr std::size_t largest_input = std::size_t{256} << 20;
/// Of behaviors as text, with their episodes.
constexpr std::size_t largest_cases = std::size_t{64} << 20;
/// Of an experiment or its manifest, and of one line in JSON Lines. Once it is parsed, JSON can
/// take 60 times the memory of its text.
constexpr std::size_t largest_record = std::size_t{8} << 20;
/// Of a configuration, rules, reflexes, their Lua, patterns and labels.
constexpr std::size_t largest_small_file = std::size_t{2} << 20;

/// Throws InputError if `size` is beyond `limit`, which is a whole number of MiB.
void check_size(const Path& path, std::size_t size, std::size_t limit = largest_input);

/// The file's contents, decompressed if it is gzipped. Throws InputError as soon as they are beyond
/// `limit`, which is a whole number of MiB.
std::string read_bytes(const Path& path, std::size_t limit = largest_input);

/// UTF-8 with LF line ends, from UTF-8 or UTF-16 with any line ends and any byte-order mark.
std::string normalize_text(std::string bytes);

inline std::string read_text(const Path& path, std::size_t limit = largest_input) {
  return normalize_text(read_bytes(path, limit));
}

std::string gzipped(std::string_view bytes);

/// Has `write` make a file beside `path`, with the same extension, and then puts that in its place.
/// So the file is replaced whole or not at all. It keeps its permissions, a link to it stays one,
/// and the folders above it are made. An InputGuard can refuse it.
void replace_file(const Path& path, const std::function<void(const Path& draft)>& write);

/// As replace_file(), with these contents.
void write_file(const Path& path, std::string_view contents);

/// Throws InputError if writing `out` would replace `other`, which need not exist yet.
void protect(const Path& other, const Path& out);

}  // namespace jalad::support
