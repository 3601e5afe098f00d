#include "arena/lessons.h"

#include "behaviors/print.h"
#include "support/hash.h"
#include "support/installation.h"
#include "traces/reader.h"

namespace jalad::arena {
namespace {

namespace fs = std::filesystem;
using support::InputError;
using support::Path;

/// Without ".zst" or ".gz".
Path uncompressed(const Path& file) {
  const auto extension = support::lowercase(file.extension().string());
  return extension == ".zst" || extension == ".gz" ? file.stem() : file.filename();
}

std::string name_of(const Path& file) {
  return learning::valid_name(uncompressed(file).stem().string());
}

learning::Lesson learn_file(const Path& file, behaviors::Vocabulary& vocabulary,
                            const casebase::Features& features, const std::string& name) {
  const auto trace = traces::read_trace(file, vocabulary);
  try {
    return learning::learn(trace, name, vocabulary, features);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

/// Lessons are learned under this name and renamed afterwards, so that a copy of a demonstration
/// is recognized whatever it is called.
constexpr std::string_view draft_name = "draft";

void rename(behaviors::Library& library, const std::string& name) {
  for (auto& behavior : library.behaviors) {
    behavior.name.replace(0, draft_name.size(), name);
    behavior.demonstration = name;
  }
}

}  // namespace

std::vector<Path> find_traces(const std::vector<Path>& paths) {
  std::vector<Path> files;
  for (const auto& path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    const auto before = std::ssize(files);
    for (const auto& entry : fs::recursive_directory_iterator(path)) {
      if (support::lowercase(uncompressed(entry.path()).extension().string()) == ".jsonl")
        files.push_back(entry.path());
    }
    if (std::ssize(files) == before)
      throw InputError("{}: no traces here; their names end in .jsonl or .jsonl.zst",
                       path.string());
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

std::vector<Learned> learn_into(const Path& case_base, const std::vector<Path>& paths,
                                const game::Rules& rules, const casebase::Features& features) {
  behaviors::Vocabulary vocabulary(rules);
  if (fs::exists(case_base))
    vocabulary =
        casebase::Store(case_base, casebase::Store::Access::create).snapshot(vocabulary).vocabulary;
  std::vector<Learned> all;
  for (const auto& file : find_traces(paths))
    all.push_back({file, false, learn_file(file, vocabulary, features, std::string(draft_name))});

  casebase::Store store(case_base, casebase::Store::Access::create);
  store.transaction([&] {
    for (auto& [file, duplicate, lesson] : all) {
      const auto hash = support::Hash().add(to_text(lesson.library)).hex();
      duplicate = store.has_demonstration(hash);
      if (duplicate) {
        lesson = {};
        continue;
      }
      rename(lesson.library, store.add_demonstration(name_of(file), hash));
      store.put(lesson.library);
    }
  });
  return all;
}

casebase::Snapshot load_cases(const Path& case_base, const game::Rules& rules,
                              const casebase::Features& features) {
  casebase::Snapshot snapshot{behaviors::Vocabulary(rules)};
  if (!case_base.empty())
    return casebase::Store(case_base, casebase::Store::Access::read).snapshot(snapshot.vocabulary);
  for (const auto& file : find_traces({support::bundled("data/demonstrations")})) {
    snapshot.add(learn_file(file, snapshot.vocabulary, features, name_of(file)).library);
  }
  return snapshot;
}

}  // namespace jalad::arena
