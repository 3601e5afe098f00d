#include "ide/text_files.h"

#include "support/hash.h"

namespace jalad::ide {

std::string revision_of(const std::string& text) { return support::Hash().add(text).hex(); }

Json save_text(Studio& studio, const std::string& name, const std::string& stored,
               const Request& request) {
  const auto text = request.text("text");
  const auto file = studio.workspace.path(name);
  support::check_size(file, text.size(), support::largest_small_file);
  if (revision_of(stored) != request.text("revision") && stored != text &&
      std::filesystem::exists(file)) {
    if (!request.get("overwrite", false)) throw Conflict("{} has changed since you began", name);
    studio.workspace.keep_copy(name);
  }
  support::write_file(file, text);
  return Json::object({{"revision", revision_of(text)}});
}

}  // namespace jalad::ide
