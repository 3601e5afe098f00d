#include "arena/teaching/lessons.h"

#include <algorithm>

#include "arena/teaching/importing.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "casebase/merging.h"
#include "learning/inference.h"
#include "support/file_names.h"
#include "support/hash.h"
#include "support/installation.h"
#include "traces/folders.h"
#include "traces/reader.h"

namespace jalad::arena {
namespace {

namespace fs = std::filesystem;
using support::InputError;
using support::Path;

std::string name_of(const Path& file) {
  return learning::valid_name(support::uncompressed(file).stem().string());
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
    for (auto& episode : behavior.episodes) episode.demonstration = name;
  }
}

/// Case bases hold these hashes, so it covers only what an episode had in release 1.
std::string hash_of(behaviors::Library lesson) {
  for (auto& behavior : lesson.behaviors) {
    for (auto& episode : behavior.episodes)
      episode = {episode.goal, episode.outcome, episode.situation};
  }
  return support::Hash().add(to_text(lesson)).hex();
}

std::vector<Learned> learn_each(const std::vector<Path>& paths, behaviors::Vocabulary& vocabulary,
                                const casebase::Features& features, const LearnOptions& options) {
  const auto files = traces::find_games(paths, true);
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

std::vector<Path> bundled_demonstrations() {
  return traces::find_games({support::bundled("data/demonstrations")});
}

casebase::Snapshot learn_bundled(const game::Rules& rules, const casebase::Features& features) {
  casebase::Snapshot snapshot{behaviors::Vocabulary(rules)};
  for (const auto& file : bundled_demonstrations())
    casebase::merge(learn_file(file, snapshot.vocabulary, features, name_of(file)).library,
                    snapshot, {});
  return snapshot;
}

std::string bundled_heading(const game::Rules& rules, const casebase::Features& features) {
  support::Hash hash;
  hash.add(rules.hash()).add(support::read_text(support::bundled("data/goals.jalad")));
  for (const auto& scale : features.scales()) hash.add(scale.name);
  for (const auto& sensor : behaviors::standard_sensors()) hash.add(sensor.name);
  for (const auto& file : bundled_demonstrations())
    hash.add(name_of(file)).add(support::read_bytes(file));
  return fmt::format(
      "# Learned from data/demonstrations ({}). Do not edit it: see docs/traces.md.\n", hash.hex());
}

}  // namespace

traces::Trace read_demonstration(const Path& file, behaviors::Vocabulary& vocabulary,
                                 const stratagus_bridge::Installation& installation,
                                 std::optional<int> slot) {
  if (traces::is_replay(file))
    return import_replay(file, installation, vocabulary.rules(), {slot}).trace;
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
  auto vocabulary = casebase::vocabulary_for(case_base, rules);
  auto all = learn_each(paths, vocabulary, features, options);

  Store store(case_base, Store::Access::create);
  store.transaction([&] {
    auto known = store.snapshot(vocabulary);
    for (auto& [file, duplicate, error, lesson, merged] : all) {
      if (error) continue;
      const auto hash = hash_of(lesson.library);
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
  const auto file = support::bundled(bundled_cases_file);
  const auto text = fs::exists(file) ? support::read_text(file) : "";
  if (!text.starts_with(bundled_heading(rules, features))) return learn_bundled(rules, features);
  snapshot.add(behaviors::parse_library(text, file.string(), snapshot.vocabulary));
  return snapshot;
}

std::string learn_bundled_cases(const game::Rules& rules, const casebase::Features& features) {
  return bundled_heading(rules, features) + to_text(learn_bundled(rules, features).library());
}

}  // namespace jalad::arena
