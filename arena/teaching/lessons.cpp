#include "arena/teaching/lessons.h"

#include <algorithm>

#include "arena/teaching/filing.h"
#include "arena/teaching/game_identity.h"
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

learning::Lesson lesson_of(const Path& file, const traces::Trace& trace, const std::string& name,
                           const behaviors::Vocabulary& vocabulary,
                           const casebase::Features& features,
                           const casebase::LearningConfig& config = {}) {
  try {
    return learning::learn(trace, name, vocabulary, features, config);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

struct StopAtHeader : traces::Trace {
  void begin(const traces::Header& given) override {
    header = given;
    throw support::Cancelled();
  }
};

/// A trace's own definition of a goal takes the place of the vocabulary's, as it may correct it.
traces::Trace read_with_own_goals(const Path& file, behaviors::Vocabulary& vocabulary,
                                  const LearnOptions& options, std::vector<std::string>& warnings) {
  if (!traces::is_replay(file) && fs::is_regular_file(file)) {
    behaviors::Vocabulary own(vocabulary.rules());
    StopAtHeader start;
    try {
      traces::stream_trace(file, own, start);
    } catch (const support::Cancelled&) {
      for (const auto& goal :
           behaviors::parse_library(start.header.goals.value_or(""), file, own).goals)
        vocabulary.remove_goal(goal.name);
    }
  }
  return read_demonstration(file, vocabulary, options.installation, options.slot, warnings);
}

/// Learns files for a case base, without changing it.
class Drafter {
 public:
  Drafter(const Path& case_base, const game::Rules& rules, const casebase::Features& features,
          const LearnOptions& options)
      : features_(features), options_(options), cases_{behaviors::Vocabulary(rules)} {
    if (!fs::exists(case_base)) return;
    const casebase::Store store(case_base, casebase::Store::Access::create);
    cases_ = store.snapshot(cases_.vocabulary);
    for (const auto& record : store.demonstrations()) {
      if (record.game.empty()) without_hash_.push_back(record.name);
    }
  }

  void learn(LessonDraft& draft) {
    auto& learned = draft.learned;
    auto words = cases_.vocabulary;
    const auto trace = read_with_own_goals(learned.file, words, options_, learned.warnings);
    learned.lesson =
        lesson_of(learned.file, trace, draft_name, words, features_, options_.learning);
    learned.ending = trace.ending;
    learned.exact = trace.header.exact;
    draft.game = game_hash(trace, words.rules());
    traces::for_each_order(trace, [&](const auto& /*frame*/, const traces::OrderGiven& given) {
      draft.labeled = draft.labeled || !given.command.goals.empty();
    });
    for (const auto& name : without_hash_) {
      if ((draft.learned_as.empty() || name == draft.name) &&
          was_learned_as(name, cases_, trace, draft.name, learned.lesson.library, features_))
        draft.learned_as = name;
    }
    // Later files may use them.
    for (const auto& goal : learned.lesson.library.goals) {
      if (!cases_.vocabulary.goals().contains(goal.name)) cases_.vocabulary.add(goal);
    }
  }

 private:
  const casebase::Features& features_;
  const LearnOptions& options_;
  casebase::Snapshot cases_;
  std::vector<std::string> without_hash_;  // Of the demonstrations.
};

std::set<std::string> fighters_made_by(const behaviors::Behavior& behavior,
                                       const game::Rules& rules) {
  std::set<std::string> roles;
  for_each_step(behavior.body, [&](const behaviors::Step& step) {
    const auto* action = std::get_if<behaviors::Action>(&step.what);
    const auto type = action != nullptr && produces(action->verb)
                          ? rules.resolve(behaviors::word(action->subject), game::Race::human)
                          : std::nullopt;
    if (type && rules[*type].weapon) roles.insert(rules.role_of(*type));
  });
  return roles;
}

std::vector<std::string> answers_confirmed_by(const learning::Lesson& lesson,
                                              const casebase::Snapshot& cases) {
  const auto& rules = cases.vocabulary.rules();
  std::set<std::string> made;
  for (const auto& behavior : lesson.library.behaviors)
    made.merge(fighters_made_by(behavior, rules));
  std::vector<std::string> confirmed;
  for (const auto& entry : cases.cases) {
    if (!game::contains(lesson.notes.unprovoked, entry.behavior.goal.name)) continue;
    const auto answer = fighters_made_by(entry.behavior, rules);
    if (!answer.empty() && std::none_of(answer.begin(), answer.end(),
                                        [&](const auto& role) { return made.contains(role); }))
      confirmed.push_back(entry.behavior.name);
  }
  return confirmed;
}

std::vector<Path> bundled_demonstrations() {
  return traces::find_games({support::bundled("data/demonstrations")});
}

casebase::Snapshot learn_bundled(const game::Rules& rules, const casebase::Features& features) {
  casebase::Snapshot snapshot{behaviors::Vocabulary(rules)};
  for (const auto& file : bundled_demonstrations()) {
    const auto trace = read_demonstration(file, snapshot.vocabulary);
    casebase::merge(lesson_of(file, trace, name_of(file), snapshot.vocabulary, features).library,
                    snapshot, {});
  }
  return snapshot;
}

std::string bundled_heading(const game::Rules& rules, const casebase::Features& features) {
  support::Hash hash;
  hash.add(rules.whole_hash()).add(support::read_text(support::bundled("data/goals.jalad")));
  for (const auto& scale : features.scales()) hash.add(scale.name);
  for (const auto& sensor : behaviors::standard_sensors()) hash.add(sensor.name);
  for (const auto& file : bundled_demonstrations())
    hash.add(name_of(file)).add(support::read_bytes(file));
  return fmt::format(
      "# From data/demonstrations ({}) and data/trained.jalad. Do not edit it: see "
      "docs/traces.md.\n",
      hash.hex());
}

}  // namespace

traces::Trace read_demonstration(const Path& file, behaviors::Vocabulary& vocabulary,
                                 const stratagus_bridge::Installation& installation,
                                 std::optional<int> slot) {
  std::vector<std::string> unheard;
  return read_demonstration(file, vocabulary, installation, slot, unheard);
}

traces::Trace read_demonstration(const Path& file, behaviors::Vocabulary& vocabulary,
                                 const stratagus_bridge::Installation& installation,
                                 std::optional<int> slot, std::vector<std::string>& warnings) {
  if (traces::is_replay(file)) {
    auto imported = import_replay(file, installation, vocabulary.rules(), {slot});
    warnings.insert(warnings.end(), imported.warnings.begin(), imported.warnings.end());
    if (imported.inexact) {
      warnings.push_back(fmt::format("it is not exact, and {} of its {} orders ran: {}",
                                     imported.ran, imported.orders, *imported.inexact));
    }
    return std::move(imported.trace);
  }
  auto trace = traces::read_trace(file, vocabulary);
  if (!trace.header.rules.empty() && trace.header.rules != vocabulary.rules().hash())
    warnings.emplace_back("it was recorded under other rules than those in use; give its --rules");
  learning::infer_missing_orders(trace, vocabulary.rules());
  return trace;
}

std::vector<Learned> learn_into(const Path& case_base, const std::vector<Path>& paths,
                                const game::Rules& rules, const casebase::Features& features,
                                const LearnOptions& options) {
  Drafter drafter(case_base, rules, features, options);
  const auto files = traces::find_games(paths, true);
  std::vector<LessonDraft> drafts;
  for (const auto& file : files) {
    if (options.on_file)
      options.on_file(file, static_cast<int>(drafts.size()), static_cast<int>(files.size()));
    auto& draft = drafts.emplace_back(LessonDraft{
        .learned = {file}, .name = name_of(file), .required = game::contains(paths, file)});
    try {
      drafter.learn(draft);
    } catch (const std::runtime_error& error) {
      if (draft.required) throw;
      const std::string cause = error.what();
      draft.learned.error = cause.starts_with(file.string()) ? cause : file.string() + ": " + cause;
    }
  }
  require_a_lesson(drafts);
  casebase::Store store(case_base, casebase::Store::Access::create);
  return file_lessons(store, std::move(drafts), behaviors::Vocabulary(rules), options.experience);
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

casebase::Snapshot demonstrated_cases(const game::Rules& rules,
                                      const casebase::Features& features) {
  auto cases = load_cases({}, rules, features);
  std::erase_if(cases.cases, [](const casebase::Case& entry) {
    return std::ranges::all_of(entry.behavior.episodes, &std::string::empty,
                               &behaviors::Episode::demonstration);
  });
  return cases;
}

std::string learn_bundled_cases(const game::Rules& rules, const casebase::Features& features,
                                bool trials) {
  auto cases = learn_bundled(rules, features);
  cases.add(behaviors::read_library(support::bundled(trained_cases_file), cases.vocabulary));
  std::vector<std::string> plans;
  for (const auto& record : judge_plans(cases)) plans.push_back(record.name);
  if (trials) try_plans(cases, plans, {});
  return bundled_heading(rules, features) + to_text(cases.library());
}

void judge_lessons(std::vector<Learned>& lessons, const Path& case_base, const game::Rules& rules,
                   const TrialOptions& options) {
  const auto cases = casebase::Store(case_base, casebase::Store::Access::read)
                         .snapshot(behaviors::Vocabulary(rules));
  const auto taught = [&](const Learned& lesson, const PlanRecord& record) {
    const auto* plan = cases.find(record.name);
    return plan != nullptr && plan->behavior.shown_in(lesson.demonstration);
  };
  auto records = judge_plans(cases);
  if (options.config.rehearsal.trials) {
    // A corrected lesson can change a plan through its subgoals alone.
    const auto is_new = [&](const PlanRecord& record) {
      return std::any_of(lessons.begin(), lessons.end(), [&](const Learned& lesson) {
        return taught(lesson, record) && (lesson.replaced || record.trials() == 0);
      });
    };
    const auto tried = try_plans_in(case_base, rules, is_new, options);
    records.insert(records.begin(), tried.begin(), tried.end());
  }
  for (auto& lesson : lessons) {
    const auto own = std::find_if(records.begin(), records.end(),
                                  [&](const PlanRecord& record) { return taught(lesson, record); });
    if (own != records.end()) lesson.plan = *own;
    lesson.confirms = answers_confirmed_by(lesson.lesson, cases);
  }
}

}  // namespace jalad::arena
