#include "support/file_names.h"

#include "support/encodings.h"
#include "support/text.h"

namespace jalad::support {

std::string extension_of(const Path& file) { return lowercase(file.extension().string()); }

Path uncompressed(const Path& file) {
  const auto extension = extension_of(file);
  return extension == ".zst" || extension == ".gz" ? file.stem() : file.filename();
}

Path spelled_as_on_disk(const Path& path) {
  std::error_code ignored;
  if (!path.has_relative_path() || std::filesystem::exists(path, ignored)) return path;
  const auto folder = spelled_as_on_disk(path.parent_path());
  for (const auto& entry : std::filesystem::directory_iterator(folder / ".", ignored)) {
    if (as_utf8(entry.path().filename()) == path.filename())
      return folder / entry.path().filename();
  }
  return folder / path.filename();
}

}  // namespace jalad::support
