#include <iostream>

#include "arena/teaching/importing.h"
#include "arena/teaching/lesson_report.h"
#include "arena/teaching/lessons.h"
#include "arena/teaching/readiness.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "learning/label_text.h"
#include "learning/likeness.h"
#include "support/counted.h"
#include "support/fields.h"
#include "support/input_guard.h"
#include "traces/folders.h"
#include "traces/writer.h"

namespace jalad::cli {
namespace {

using support::InputError;
using support::Json;
using support::protect;
using support::to_json;

/// Beyond this, only the JSON has the rest.
constexpr std::size_t most_overruled_lines = 12;

/// Adds the notes to a JSON object, and gives them as indented lines.
std::string report(const learning::Notes& notes, Json& json) {
  json.set("recognized", notes.recognized)
      .set("mended_labels", notes.mended)
      .set("overruled", to_json(notes.overruled))
      .set("unused_orders", Json::Object(notes.omissions.begin(), notes.omissions.end()))
      .set("unused_marks", to_json(notes.unused_marks))
      .set("kept", notes.kept());
  std::string text;
  if (notes.orders > 0)
    text += fmt::format("  kept {:.0f}% of {}\n", 100 * notes.kept(),
                        support::counted(notes.orders, "order"));
  if (notes.recognized > 0)
    text +=
        fmt::format("  {} labeled automatically\n", support::counted(notes.recognized, "order", 3));
  if (notes.mended > 0)
    text += fmt::format("  {} had labels that could not be right\n",
                        support::counted(notes.mended, "order", 3));
  const auto overruled = learning::summarize(notes.overruled);
  for (std::size_t i = 0; i < std::min(overruled.size(), most_overruled_lines); ++i)
    text += fmt::format("        {}\n", overruled[i]);
  if (overruled.size() > most_overruled_lines)
    text += fmt::format("        and {} more; --json lists them all\n",
                        overruled.size() - most_overruled_lines);
  for (const auto& [reason, count] : notes.omissions)
    text += fmt::format("  {} left out: {}\n", support::counted(count, "order", 3), reason);
  for (const auto& answer : notes.answers) text += fmt::format("  {}\n", answer.remark());
  for (const auto& mark : notes.unused_marks) text += fmt::format("  not used: {}\n", mark);
  return text;
}

std::string report(const casebase::Revision& revision) {
  std::string text;
  for (const auto& remark : arena::remarks_on(revision)) text += fmt::format("  {}\n", remark);
  for (const auto& edit : revision.lost_edits)
    text += fmt::format("  this edit of {} is lost:\n{}", edit.behavior, edit.diff);
  return text;
}

std::string headline_of(const arena::Learned& learned) {
  auto text = support::counted(arena::new_behaviors(learned),
                               learned.replaced ? "new or rewritten behavior" : "behavior");
  if (learned.merged > 0) text += fmt::format(", and {} like known ones", learned.merged);
  if (learned.replaced)
    text = fmt::format("replaced what \"{}\" had taught, with {}", learned.demonstration, text);
  if (learned.duplicate) text = "already learned";
  if (learned.superseded_by)
    text = fmt::format("passed over for {}, which is the same game with other labels",
                       learned.superseded_by->string());
  const auto ending = arena::ending_remark(learned);
  return fmt::format("{}: {}{}\n", learned.file.string(), text,
                     ending.empty() ? "" : "; " + ending);
}

arena::TrialOptions trial_options(const Options& options, const Progress& progress) {
  const auto venue = options.venue();
  return {venue.config, venue.methods, options.jobs,
          [&](const std::string& plan, int done, int total) {
            const auto label = fmt::format("{} of {}: {}", done, total, plan);
            progress.show(done, total, "tried " + label);
            if (!progress.visible() && total > 1) std::cerr << "Tried " << label << '\n';
          }};
}

/// A trace or a replay, which must have begun.
traces::Trace game_in(const std::string& file, behaviors::Vocabulary& vocabulary,
                      const Options& options) {
  std::vector<std::string> warnings;
  auto trace =
      arena::read_demonstration(file, vocabulary, options.installation(), options.slot, warnings);
  for (const auto& warning : warnings) warn(fmt::format("{}: {}", file, warning));
  if (trace.frames.empty()) throw InputError("{}: the trace ends before the game begins", file);
  return trace;
}

/// Empty if they can play one.
std::string whole_game_warning(const Options& options, const game::Rules& rules) {
  const auto cases = arena::load_cases(options.case_base, rules, *options.venue().features());
  return arena::check_readiness(cases).shortcomings.empty()
             ? ""
             : "These cases cannot yet play a whole game; 'jalad cases check' says why.\n";
}

}  // namespace

Outcome import_replay(const Options& options) {
  protect(options.source, options.out);
  const auto rules = options.load_rules();
  const auto imported = arena::import_replay(
      options.source, options.installation(), rules,
      {.slot = options.slot,
       .max_cycles = game::Cycle(options.last_cycle.value_or(game::largest_number)),
       .map = options.maps.empty() ? "" : options.maps[0],
       .only_exact = options.exact});
  const auto& [trace, orders, inferred, cut_off] = imported;
  for (const auto& warning : imported.warnings) warn(warning);
  traces::write_trace(options.out, trace, rules);

  const auto game = arena::report_on(trace, rules);
  auto text =
      fmt::format("slot {} on {}: {} at cycle {}, with {}{}\n", trace.header.slot(),
                  trace.header.map, game.abandoned ? "undecided" : support::name_of(game.result),
                  game.cycles.count(), support::counted(orders, "order"),
                  inferred           ? " inferred from the states"
                  : imported.inexact ? fmt::format(", of which {} ran", imported.ran)
                                     : ", which all ran");
  if (imported.inexact) text += fmt::format("The trace is not exact: {}.\n", *imported.inexact);
  std::vector<int> allies;
  for (const auto& player : trace.header.players) {
    if (!player.ally.value_or(false)) continue;
    allies.push_back(player.slot);
    text += fmt::format("Slot {} is its ally.\n", player.slot);
  }
  const bool fog = trace.header.fog.value_or(false);
  if (fog) text += "The game had fog, and is learned from what each player saw.\n";
  if (cut_off) text += "The log's last line was cut off, and is left out.\n";
  return {Json::object({{"result", support::name_of(game.result)},
                        {"cycles", game.cycles.count()},
                        {"orders", orders},
                        {"ran", imported.ran},
                        {"exact", !imported.inexact},
                        {"reason", to_json(imported.inexact)},
                        {"allies", to_json(allies)},
                        {"fog", fog},
                        {"slot", trace.header.slot()},
                        {"abandoned", game.abandoned},
                        {"inferred", inferred},
                        {"cut_off", cut_off},
                        {"engine", game.engine},
                        {"state_hash", game.state_hash},
                        {"produced", Json::Object(game.produced.begin(), game.produced.end())}}),
          text + fmt::format("To learn from it: jalad learn {} --casebase cases.db\n",
                             support::shell_word(options.out))};
}

Outcome annotate(const Options& options) {
  if ((options.automatic || !options.labels.empty()) && options.out.empty() && !options.list)
    throw InputError("say with -o where the annotated trace goes; it can be the same file");
  protect(options.labels, options.out);
  if (traces::is_replay(options.source)) protect(options.source, options.out);
  support::allow_rewriting(options.source);
  const auto rules = options.load_rules();
  behaviors::Vocabulary vocabulary(rules);
  auto trace = game_in(options.source, vocabulary, options);

  auto json = Json::object();
  std::string remarks;
  if (!options.labels.empty()) {
    const int changed =
        learning::set_labels(trace, support::read_text(options.labels, support::largest_small_file),
                             options.labels, vocabulary);
    vocabulary = behaviors::Vocabulary(rules);  // The trace's goals may have been corrected.
    json.set("changed", changed);
    remarks += fmt::format("  {} took other labels from {}\n",
                           support::counted(changed, "order", 3), options.labels);
  }
  if (options.automatic) remarks += report(learning::annotate(trace, vocabulary), json);
  const auto headings = learning::outline(trace, vocabulary);
  if (!options.out.empty()) traces::write_trace(options.out, trace, rules);

  json.set("goals", headings.size()).set("hierarchy", to_json(headings));
  if (options.list) {
    const auto labels = learning::labels_as_text(trace, vocabulary);
    return {json.set("text", labels), labels};
  }
  std::string text = headings.empty()
                         ? "No order has a label; to recognize the goals, give --auto.\n"
                         : "  from     to orders\n";
  for (const auto& [goal, depth, from, to, orders] : headings)
    text += fmt::format("{:>6} {:>6} {:>6}  {:{}}{}\n", from.count(), to.count(), orders, "",
                        2 * depth, goal);
  return {std::move(json), text + remarks};
}

Outcome learn(const Options& options) {
  const auto rules = options.load_rules();
  const auto venue = options.venue();
  const Progress progress;
  auto all = arena::learn_into(
      options.case_base, {options.arguments.begin(), options.arguments.end()}, rules,
      *options.venue().features(),
      {venue.stratagus, options.slot, venue.config.experience,
       [&](const support::Path& file, int done, int total) {
         const auto label = fmt::format("{} of {}: {}", done + 1, total, file.filename().string());
         progress.show(done, total, label);
         if (!progress.visible() && total > 1) std::cerr << "Learning " << label << '\n';
       },
       venue.config.learning});
  arena::judge_lessons(all, options.case_base, rules, trial_options(options, progress));

  int behaviors = 0;
  int episodes = 0;
  int failed = 0;
  int replaced = 0;
  Json::Array files;
  std::string text;
  for (const auto& learned : all) {
    behaviors += arena::new_behaviors(learned);
    episodes += arena::new_episodes(learned);
    auto& json = files.emplace_back(arena::json_of(learned).set("file", learned.file.string()));
    if (learned.error) {
      ++failed;
      text += "passed over " + *learned.error + "\n";
      continue;
    }
    for (const auto& warning : learned.warnings)
      warn(fmt::format("{}: {}", learned.file.string(), warning));
    text += headline_of(learned) + report(learned.lesson.notes, json);
    for (const auto& answer : learned.confirms)
      text += fmt::format(
          "  it confirms {}: the enemy gave no cause, and no such answer was made\n", answer);
    if (learned.plan)
      text += fmt::format("  its plan, {}: {}\n", learned.plan->name, learned.plan->summary());
    if (!learned.replaced) continue;
    ++replaced;
    text += report(*learned.replaced);
  }
  text += fmt::format("Added {} and {} to {}\n", support::counted(behaviors, "behavior"),
                      support::counted(episodes, "episode"), options.case_base);
  const auto warning = whole_game_warning(options, rules);
  return {Json::object({{"behaviors", behaviors},
                        {"episodes", episodes},
                        {"failed", failed},
                        {"replaced", replaced},
                        {"whole_game", warning.empty()},
                        {"files", std::move(files)}}),
          text + warning};
}

Outcome likeness(const Options& options) {
  const auto rules = options.load_rules();
  const auto profile_of = [&](const std::string& file) {
    behaviors::Vocabulary vocabulary(rules);
    const auto trace = game_in(file, vocabulary, options);
    return learning::Profile(learning::Demonstration(trace, vocabulary));
  };
  const auto shown = profile_of(options.arguments.at(0));
  const learning::Likeness found(shown, profile_of(options.arguments.at(1)));
  return {found.json(),
          fmt::format("likeness {:.2f}\n  what was made  {:.2f}\n  when           {:.2f}\n  where  "
                      "        {:.2f}\n  how it fought  {:.2f}\n",
                      found.whole(), found.made, found.when, found.where, found.fought)};
}

Outcome try_cases(const Options& options) {
  const auto rules = options.load_rules();
  std::vector<std::string> plans;
  for (const auto& record :
       arena::judge_plans(casebase::Store(options.case_base, casebase::Store::Access::read)
                              .snapshot(behaviors::Vocabulary(rules))))
    plans.push_back(record.name);
  for (const auto& name : options.arguments) {
    if (!game::contains(plans, name))
      throw InputError("{}: {}", options.case_base, support::unknown("plan for win", name, plans));
  }
  const Progress progress;
  const auto records = arena::try_plans_in(
      options.case_base, rules,
      [&](const arena::PlanRecord& record) {
        return options.arguments.empty() ? options.all || record.trials() == 0
                                         : game::contains(options.arguments, record.name);
      },
      trial_options(options, progress));
  std::string text;
  for (const auto& record : records) text += fmt::format("{}: {}\n", record.name, record.summary());
  return {Json::object({{"plans", to_json(records)}}),
          text.empty() ? "No plan is without trials. To try them all anew, give --all.\n" : text};
}

Outcome forget_demonstrations(const Options& options) {
  const auto rules = options.load_rules();
  casebase::Store store(options.case_base, casebase::Store::Access::write);
  Json::Array revisions;
  std::string text;
  store.transaction([&] {
    for (const auto& name : options.arguments) {
      const auto revision = casebase::forget(store, name, behaviors::Vocabulary(rules));
      revisions.push_back(arena::json_of(revision));
      text += fmt::format("Forgot {}\n{}", name, report(revision));
    }
  });
  const auto warning = whole_game_warning(options, rules);
  return {Json::object({{"forgotten", to_json(options.arguments)},
                        {"revisions", std::move(revisions)},
                        {"whole_game", warning.empty()}}),
          text + warning};
}

Outcome list_demonstrations(const Options& options) {
  const auto rules = options.load_rules();
  const casebase::Store store(options.case_base, casebase::Store::Access::read);
  auto rows = arena::list_demonstrations(store, store.snapshot(behaviors::Vocabulary(rules)));
  auto text = fmt::format("{:<42} behaviors\n", "demonstration");
  for (const auto& row : rows)
    text += fmt::format("{:<42} {:>9}\n", row["name"].string(), row["behaviors"].integer());
  return {Json::object({{"demonstrations", std::move(rows)}}), text};
}

}  // namespace jalad::cli
