#include "support/file_names.h"

#include "support/text.h"

namespace jalad::support {

std::string extension_of(const Path& file) { return lowercase(file.extension().string()); }

Path uncompressed(const Path& file) {
  const auto extension = extension_of(file);
  return extension == ".zst" || extension == ".gz" ? file.stem() : file.filename();
}

}  // namespace jalad::support
