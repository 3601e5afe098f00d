#include "arena/teaching/filing.h"

#include <algorithm>

#include "behaviors/print.h"
#include "casebase/coverage.h"
#include "casebase/merging.h"
#include "support/hash.h"
#include "support/text.h"

namespace jalad::arena {
namespace {

using casebase::DemonstrationRecord;
using support::InputError;

void rename(behaviors::Library& library, const std::string& name) {
  for (auto& behavior : library.behaviors) {
    behavior.name.replace(0, std::string_view(draft_name).size(), name);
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

DemonstrationRecord record_of(const LessonDraft& draft) {
  const auto& lesson = draft.learned.lesson.library;
  DemonstrationRecord record{draft.name, hash_of(lesson), draft.game};
  for (const auto& goal : lesson.goals) record.goals.push_back(goal.name);
  for (const auto& behavior : lesson.behaviors)
    record.starts.push_back({to_text(behavior.goal), behavior.demonstrated_at});
  return record;
}

/// Files of one game that teach different things would replace each other at every run. So only
/// the last counts, or the last that has labels.
void supersede_rivals(std::vector<LessonDraft>& drafts) {
  std::map<std::string, const LessonDraft*> chosen;
  for (const auto& draft : drafts) {
    if (draft.learned.error) continue;
    if (auto& best = chosen[draft.game]; best == nullptr || draft.labeled || !best->labeled)
      best = &draft;
  }
  for (auto& draft : drafts) {
    if (draft.learned.error) continue;
    const auto& best = chosen.at(draft.game)->learned;
    if (draft.learned.lesson.library == best.lesson.library) continue;
    draft.learned.superseded_by = best.file;
    draft.learned.lesson = {};
  }
}

bool changed_nothing(const Learned& learned) {
  const auto& revision = learned.replaced.value();
  return revision.unchanged.size() == learned.lesson.library.behaviors.size() &&
         revision.removed.empty() && revision.survivors.empty() &&
         revision.redefined_goals.empty() && revision.removed_goals.empty();
}

class Filer {
 public:
  Filer(casebase::Store& store, const std::vector<LessonDraft>& all,
        const behaviors::Vocabulary& vocabulary, const casebase::ExperienceConfig& config)
      : store_(store),
        all_(all),
        vocabulary_(vocabulary),
        config_(config),
        known_(store.snapshot(vocabulary)),
        records_(store.demonstrations()) {}

  /// If it throws, the case base is as it was.
  Learned file(const LessonDraft& draft) {
    auto learned = draft.learned;
    auto record = record_of(draft);
    store_.transaction([&] {
      const auto* earlier = earlier_record(draft, record.lesson);
      learned.duplicate = earlier != nullptr && earlier->lesson == record.lesson;
      if (earlier != nullptr) record.name = earlier->name;
      if (learned.duplicate) {
        learned.lesson = {};
        if (earlier->game.empty()) store_.put_demonstration(record);
        return;
      }
      require_goals(learned.lesson.library);
      if (earlier == nullptr) return add(learned, record);
      replace(learned, record);
      // Behaviors that came as text have no hash to show that the lesson is the same.
      if (earlier->lesson.empty() && changed_nothing(learned))
        learned = {.file = learned.file, .duplicate = true, .ending = learned.ending};
    });
    learned.demonstration = record.name;
    records_ = store_.demonstrations();
    return learned;
  }

 private:
  [[nodiscard]] const DemonstrationRecord* earlier_record(const LessonDraft& draft,
                                                          const std::string& lesson = "") const {
    const DemonstrationRecord* same_lesson = nullptr;
    const DemonstrationRecord* alike = nullptr;
    for (const auto& record : records_) {
      if (record.game == draft.game) return &record;
      if (!lesson.empty() && record.lesson == lesson) same_lesson = &record;
      if (record.game.empty() && record.name == draft.learned_as) alike = &record;
    }
    return same_lesson != nullptr ? same_lesson : alike;
  }

  /// One can be missing if the file that defined it was passed over.
  void require_goals(const behaviors::Library& lesson) const {
    for (const auto& behavior : lesson.behaviors) {
      for (const auto& name : casebase::goals_used_by(behavior)) {
        if (std::none_of(lesson.goals.begin(), lesson.goals.end(),
                         [&](const auto& goal) { return goal.name == name; }))
          static_cast<void>(known_.vocabulary.goal(name));
      }
    }
  }

  void add(Learned& learned, DemonstrationRecord& record) {
    auto& lesson = learned.lesson.library;
    auto words = known_.vocabulary;
    for (const auto& goal : lesson.goals) words.add(goal);
    record.name = store_.add_demonstration(record.name, record.lesson);
    store_.put_demonstration(record);
    rename(lesson, record.name);
    const auto before = known_.cases.size();
    store_.put(casebase::merge(lesson, known_, config_));
    learned.merged = static_cast<int>(lesson.behaviors.size() - (known_.cases.size() - before));
  }

  /// The demonstrations that are about to be learned with the same new definitions.
  [[nodiscard]] std::vector<std::string> corrected_alike(const behaviors::Library& lesson) const {
    std::vector<std::string> names;
    for (const auto& draft : all_) {
      const auto* earlier = draft.learned.error ? nullptr : earlier_record(draft);
      const auto agrees = [&](const behaviors::Goal& goal) {
        return !known_.vocabulary.goals().contains(goal.name) ||
               known_.vocabulary.goal(goal.name) == goal ||
               game::contains(draft.learned.lesson.library.goals, goal);
      };
      if (earlier != nullptr && std::all_of(lesson.goals.begin(), lesson.goals.end(), agrees))
        names.push_back(earlier->name);
    }
    return names;
  }

  void replace(Learned& learned, const DemonstrationRecord& record) {
    auto& lesson = learned.lesson.library;
    rename(lesson, record.name);
    const auto& revision = learned.replaced.emplace(
        replace_lesson(store_, record, lesson, vocabulary_, config_, corrected_alike(lesson)));
    learned.merged = static_cast<int>(lesson.behaviors.size() - revision.unchanged.size() -
                                      revision.added.size() - revision.rewritten.size());
    known_ = store_.snapshot(vocabulary_);
  }

  casebase::Store& store_;
  const std::vector<LessonDraft>& all_;
  const behaviors::Vocabulary& vocabulary_;
  const casebase::ExperienceConfig& config_;
  casebase::Snapshot known_;
  std::vector<DemonstrationRecord> records_;
};

}  // namespace

void require_a_lesson(const std::vector<LessonDraft>& drafts) {
  std::vector<std::string> errors;
  for (const auto& draft : drafts) {
    if (draft.learned.error)
      errors.push_back(*draft.learned.error);
    else if (!draft.learned.superseded_by)
      return;
  }
  throw InputError("nothing could be learned:\n  {}", support::join(errors, "\n  "));
}

std::vector<Learned> file_lessons(casebase::Store& store, std::vector<LessonDraft> drafts,
                                  const behaviors::Vocabulary& vocabulary,
                                  const casebase::ExperienceConfig& config) {
  supersede_rivals(drafts);
  std::vector<Learned> all;
  store.transaction([&] {
    Filer filer(store, drafts, vocabulary, config);
    for (auto& draft : drafts) {
      auto& learned = draft.learned;
      try {
        all.push_back(learned.error || learned.superseded_by ? learned : filer.file(draft));
      } catch (const support::OutputError&) {
        throw;
      } catch (const InputError& error) {
        learned.error = fmt::format("{}: {}", learned.file.string(), error.what());
        if (draft.required) throw InputError("{}", *learned.error);
        learned.lesson = {};
        all.push_back(learned);
      }
    }
    require_a_lesson(drafts);
  });
  return all;
}

}  // namespace jalad::arena
