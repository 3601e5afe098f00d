#include "arena/lessons.h"

#include <algorithm>

#include "arena/importing.h"
#include "behaviors/print.h"
#include "casebase/merging.h"
#include "learning/inference.h"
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

bool has_extension(const Path& file, std::string_view extension) {
  return support::lowercase(uncompressed(file).extension().string()) == extension;
}

std::string name_of(const Path& file) {
  return learning::valid_name(uncompressed(file).stem().string());
}

/// The given files, and the traces and replays in the given folders and below, in order of name.
std::vector<Path> find_games(const std::vector<Path>& paths) {
  std::vector<Path> files;
  for (const auto& path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    const auto before = std::ssize(files);
    for (const auto& entry :
         fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied)) {
      if (!entry.is_directory() && (has_extension(entry, ".jsonl") || is_replay(entry)))
        files.push_back(entry.path());
    }
    if (std::ssize(files) == before) {
      throw InputError(
          "{}: no games here; a trace's name ends in .jsonl or .jsonl.zst, and a replay's in .log "
          "or .log.gz",
          path.string());
    }
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

learning::Lesson learn_file(const Path& file, behaviors::Vocabulary& vocabulary,
                            const casebase::Features& features, const std::string& name,
                            const LearnOptions& options = {}) {
  auto extended = vocabulary;  // A bad file must not leave its goals behind.
  const auto trace = read_demonstration(file, extended, options.installation, options.slot);
  try {
    auto lesson = learning::learn(trace, name, extended, features);
    vocabulary = std::move(extended);
    return lesson;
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

std::vector<Learned> learn_each(const std::vector<Path>& paths, behaviors::Vocabulary& vocabulary,
                                const casebase::Features& features, const LearnOptions& options) {
  const auto files = find_games(paths);
  std::vector<Learned> all;
  std::vector<std::string> errors;
  for (const auto& file : files) {
    if (options.on_file)
      options.on_file(file, static_cast<int>(all.size()), static_cast<int>(files.size()));
    auto& learned = all.emplace_back(Learned{file});
    try {
      learned.lesson = learn_file(file, vocabulary, features, std::string(draft_name), options);
    } catch (const std::runtime_error& error) {
      if (game::contains(paths, file)) throw;
      const std::string cause = error.what();
      learned.error = errors.emplace_back(
          cause.starts_with(file.string()) ? cause : file.string() + ": " + cause);
    }
  }
  if (errors.size() == all.size())
    throw InputError("nothing could be learned:\n  {}", support::join(errors, "\n  "));
  return all;
}

}  // namespace

bool is_replay(const Path& file) { return has_extension(file, ".log"); }

traces::Trace read_demonstration(const Path& file, behaviors::Vocabulary& vocabulary,
                                 const stratagus_bridge::Installation& installation,
                                 std::optional<int> slot) {
  if (is_replay(file)) return import_replay(file, installation, vocabulary.rules(), {slot}).trace;
  auto trace = traces::read_trace(file, vocabulary);
  bool ordered = false;
  traces::for_each_order(trace,
                         [&](const auto& /*frame*/, const auto& /*given*/) { ordered = true; });
  if (!ordered) learning::infer_orders(trace, vocabulary.rules());
  return trace;
}

std::vector<Learned> learn_into(const Path& case_base, const std::vector<Path>& paths,
                                const game::Rules& rules, const casebase::Features& features,
                                const LearnOptions& options) {
  using casebase::Store;
  behaviors::Vocabulary vocabulary(rules);
  if (fs::exists(case_base))
    vocabulary = Store(case_base, Store::Access::create).snapshot(vocabulary).vocabulary;
  auto all = learn_each(paths, vocabulary, features, options);

  Store store(case_base, Store::Access::create);
  store.transaction([&] {
    auto known = store.snapshot(vocabulary);
    for (auto& [file, duplicate, error, lesson, merged] : all) {
      if (error) continue;
      const auto hash = support::Hash().add(to_text(lesson.library)).hex();
      duplicate = store.has_demonstration(hash);
      if (duplicate) {
        lesson = {};
        continue;
      }
      rename(lesson.library, store.add_demonstration(name_of(file), hash));
      const auto before = known.cases.size();
      store.put(casebase::merge(lesson.library, known, options.experience));
      merged = static_cast<int>(lesson.library.behaviors.size() - (known.cases.size() - before));
    }
  });
  return all;
}

casebase::Snapshot load_cases(const Path& case_base, const game::Rules& rules,
                              const casebase::Features& features) {
  casebase::Snapshot snapshot{behaviors::Vocabulary(rules)};
  if (!case_base.empty())
    return casebase::Store(case_base, casebase::Store::Access::read).snapshot(snapshot.vocabulary);
  for (const auto& file : find_games({support::bundled("data/demonstrations")}))
    casebase::merge(learn_file(file, snapshot.vocabulary, features, name_of(file)).library,
                    snapshot, {});
  return snapshot;
}

}  // namespace jalad::arena
