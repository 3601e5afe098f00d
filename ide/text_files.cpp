#include "ide/text_files.h"

#include "support/hash.h"

namespace jalad::ide {

std::string revision_of(const std::string& text) { return support::Hash().add(text).hex(); }

void save_texts(Studio& studio, const std::vector<TextEdit>& edits, bool overwrite) {
  std::vector<std::string> overtaken;
  for (const auto& [name, stored, text, revision] : edits) {
    const auto file = studio.workspace.path(name);
    support::check_size(file, text.size(), support::largest_small_file);
    if (revision_of(stored) == revision || stored == text || !std::filesystem::exists(file))
      continue;
    if (!overwrite) throw Conflict("{} has changed since you began", name);
    overtaken.push_back(name);
  }
  for (const auto& name : overtaken) studio.workspace.keep_copy(name);
  for (const auto& edit : edits) support::write_file(studio.workspace.path(edit.name), edit.text);
}

Json save_text(Studio& studio, const std::string& name, const std::string& stored,
               const Request& request) {
  const auto text = request.text("text");
  save_texts(studio, {{name, stored, text, request.text("revision")}},
             request.get("overwrite", false));
  return Json::object({{"revision", revision_of(text)}});
}

}  // namespace jalad::ide
