#include <numeric>

#include "arena/teaching/kept_plans.h"
#include "arena/teaching/lessons.h"
#include "arena/teaching/readiness.h"
#include "behaviors/manuscript.h"
#include "behaviors/print.h"
#include "behaviors/warnings.h"
#include "casebase/assessment.h"
#include "casebase/authoring.h"
#include "casebase/salvage.h"
#include "cli/commands.h"
#include "cli/traces_in.h"
#include "support/counted.h"
#include "support/fields.h"
#include "traces/reader.h"

namespace jalad::cli {
namespace {

using casebase::Store;
using support::Json;

/// Changes every named behavior, or if a name is unknown, none.
Outcome change_each(const Options& options, const char* verb,
                    const std::function<void(Store&, const std::string&)>& change) {
  Store store(options.case_base, Store::Access::write);
  store.transaction([&] {
    for (const auto& name : options.arguments) change(store, name);
  });
  return {Json::object({{verb, support::to_json(options.arguments)}}),
          fmt::format("{} {}\n", verb, support::join(options.arguments, ", "))};
}

std::vector<std::string> texts(const std::vector<behaviors::Call>& goals) {
  std::vector<std::string> all;
  all.reserve(goals.size());
  for (const auto& goal : goals) all.push_back(to_text(goal));
  return all;
}

/// Only a warning, as they can be those of features that another program registers.
void warn_of_unknown_features(const behaviors::Library& library, const arena::Venue& venue) {
  std::vector<std::string> known;
  for (const auto& features : {venue.methods.features.get("standard"), venue.features()}) {
    for (const auto& scale : features->scales()) known.push_back(scale.name);
  }
  std::set<std::string> strange;
  for (const auto& behavior : library.behaviors) {
    for (const auto& episode : behavior.episodes) {
      for (const auto& feature : episode.situation) {
        if (!game::contains(known, feature.name) && strange.insert(feature.name).second)
          venue.warn(behavior.name + ": " + support::unknown("feature", feature.name, known));
      }
    }
  }
}

/// Adds the warnings to a JSON object, and gives them as lines.
std::string warn_of(const std::vector<std::string>& warnings, Json& json) {
  std::string text;
  for (const auto& warning : warnings) text += "warning: " + warning + "\n";
  json.set("warnings", support::to_json(warnings));
  return text;
}

/// Adds one file to those before it. A behavior that comes again is as the later file has it.
void append(behaviors::Manuscript& all, behaviors::Manuscript more) {
  const auto extend = [](auto& list, const auto& items) {
    list.insert(list.end(), items.begin(), items.end());
  };
  for (const auto& behavior : more.library.behaviors) all.comments.behaviors.erase(behavior.name);
  all.comments.behaviors.merge(more.comments.behaviors);
  all.comments.goals.merge(more.comments.goals);
  extend(all.library.goals, more.library.goals);
  extend(all.library.behaviors, more.library.behaviors);
  extend(all.warnings, more.warnings);
}

support::Path backup_beside(support::Path case_base) {
  case_base.replace_extension();
  for (int number = 1;; ++number) {
    support::Path file = fmt::format("{}-before-import-{}.jalad", case_base.string(), number);
    if (!std::filesystem::exists(file)) return file;
  }
}

}  // namespace

Outcome list_cases(const Options& options) {
  const auto rules = options.load_rules();
  Json::Array rows;
  std::string text = fmt::format("{:<42} {:<28} version episodes\n", "behavior", "goal");
  for (const auto& [behavior, version] :
       arena::load_cases(options.case_base, rules, *options.venue().features()).cases) {
    rows.push_back(Json::object({{"name", behavior.name},
                                 {"goal", to_text(behavior.goal)},
                                 {"version", version},
                                 {"enabled", behavior.enabled},
                                 {"episodes", behavior.episodes.size()},
                                 {"demonstration", behavior.demonstration}}));
    text += fmt::format("{:<42} {:<28} {:>7} {:>8}{}\n", behavior.name, to_text(behavior.goal),
                        version, behavior.episodes.size(), behavior.enabled ? "" : "  off");
  }
  return {Json::object({{"behaviors", std::move(rows)}}), text};
}

Outcome show_cases(const Options& options) {
  const auto rules = options.load_rules();
  const auto snapshot = arena::load_cases(options.case_base, rules, *options.venue().features());
  behaviors::Library library{snapshot.goals};
  std::vector<std::string> names;
  for (const auto& entry : snapshot.cases) {
    names.push_back(entry.behavior.name);
    if (options.arguments.empty() || game::contains(options.arguments, names.back()))
      library.behaviors.push_back(entry.behavior);
  }
  for (const auto& name : options.arguments) {
    if (!game::contains(names, name))
      throw support::InputError("{}", support::unknown("behavior", name, names));
  }
  const auto text =
      to_text(library, options.case_base.empty()
                           ? behaviors::Comments()
                           : Store(options.case_base, Store::Access::read).comments());
  auto json = Json::object({{"behaviors", library.behaviors.size()}, {"text", text}});
  if (options.out.empty()) return {std::move(json), text};
  support::protect(options.case_base, options.out);
  support::write_file(options.out, text);
  return {std::move(json),
          fmt::format("Wrote {} to {}\n", support::counted(library.behaviors.size(), "behavior"),
                      options.out)};
}

Outcome check_cases(const Options& options) {
  const auto rules = options.load_rules();
  const auto features = options.venue().features();
  auto cases = arena::load_cases(options.case_base, rules, *features);
  auto readiness = arena::check_readiness(cases);
  const auto complete = [&] { return readiness.missing.empty() && readiness.shortcomings.empty(); };
  const auto offered = complete()
                           ? behaviors::Library()
                           : arena::offers(cases, arena::demonstrated_cases(rules, *features));
  std::vector<std::string> names;
  for (const auto& behavior : offered.behaviors) names.push_back(behavior.name);

  std::string text;
  if (options.fill && !names.empty()) {
    Store(options.case_base, Store::Access::write).put(offered);
    cases.add(offered);
    readiness = arena::check_readiness(cases);
    text = fmt::format("Added {} bundled behaviors.\n", names.size());
  }
  const auto missing = texts(readiness.missing);
  const auto derived = texts(readiness.derived);
  text += missing.empty() ? "Every goal has a behavior.\n"
                          : "No behavior for: " + support::join(missing, ", ") + "\n";
  if (!derived.empty())
    text += "The rules supply those for: " + support::join(derived, ", ") + "\n";
  text += readiness.shortcomings.empty() ? "These cases can play a whole game.\n"
                                         : "These cases cannot play a whole game:\n  " +
                                               support::join(readiness.shortcomings, "\n  ") + "\n";
  const auto plans = arena::judge_plans(cases);
  auto json = Json::object();
  text += warn_of(warnings(cases.library(), cases.vocabulary), json);
  if (!plans.empty()) text += "Plans for win:\n";
  for (const auto& plan : plans) text += fmt::format("  {}: {}\n", plan.name, plan.summary());
  const auto any_plan = [&](auto&& test) { return std::any_of(plans.begin(), plans.end(), test); };
  if (readiness.shortcomings.empty() &&
      any_plan([](const auto& plan) { return plan.enabled && !plan.sound; }))
    text += "A plan that is not sound is never chosen beside one that is.\n";
  if (!options.case_base.empty() &&
      any_plan([](const auto& plan) { return plan.enabled && plan.sound && plan.trials() == 0; }))
    text += fmt::format("To try the plans: jalad cases try --casebase {}\n",
                        support::shell_word(options.case_base));
  if (!options.fill && !names.empty())
    text += fmt::format("To fill the gaps with {} bundled behaviors, run this again with --fill.\n",
                        names.size());
  return {Json::object({{"ok", complete()},
                        {"warnings", json["warnings"]},
                        {"whole_game", readiness.shortcomings.empty()},
                        {"shortcomings", support::to_json(readiness.shortcomings)},
                        {"plans", support::to_json(plans)},
                        {"missing", support::to_json(missing)},
                        {"derived", support::to_json(derived)},
                        {options.fill ? "added" : "offered", support::to_json(names)}}),
          text};
}

Outcome assess_cases(const Options& options) {
  constexpr std::size_t most_shown = 4;
  const auto rules = options.load_rules();
  const auto features = options.venue().features();
  const casebase::Assessment assessment(arena::load_cases(options.case_base, rules, *features),
                                        *features, true);
  Json::Array rows;
  std::string text;
  for (const auto& [stage, weights] : assessment.learned()) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::multimap<double, std::string, std::greater<>> shares;
    for (std::size_t i = 0; i < weights.size(); ++i)
      shares.emplace(weights[i] / total, assessment.scales()[i].name);
    auto all = Json::object();
    text += fmt::format("{:<12} phase {}", stage.first, stage.second);
    for (const auto& [share, name] : shares) {
      if (all.members().size() < most_shown) text += fmt::format("  {} {:.0f}%", name, 100 * share);
      all.set(name, share);
    }
    text += "\n";
    rows.push_back(Json::object(
        {{"goal", stage.first}, {"phase", stage.second}, {"weights", std::move(all)}}));
  }
  if (rows.empty())
    text = "The episodes do not yet show which features matter; play with --learn.\n";
  return {Json::object({{"assessment", std::move(rows)}}), text};
}

Outcome import_cases(const Options& options) {
  const auto rules = options.load_rules();
  auto vocabulary = casebase::vocabulary_for(options.case_base, rules);
  behaviors::Manuscript read;
  for (const auto& file : options.arguments) {
    const auto text = support::read_text(file, support::largest_cases);
    if (options.redefine) make_room_for(text, file, vocabulary);
    append(read, behaviors::parse_manuscript(text, file, vocabulary));
  }
  const auto& all = read.library;
  warn_of_unknown_features(all, options.venue());
  Store store(options.case_base, Store::Access::create);
  casebase::Displaced displaced;
  support::Path backup;
  int changed = 0;
  store.transaction([&] {
    displaced = casebase::displaced_by(read, store, rules);
    changed = casebase::import_text(read, store, rules);
    if (displaced.backup.empty()) return;
    backup = backup_beside(options.case_base);
    support::write_file(backup, displaced.backup);
  });
  auto json = Json::object({{"behaviors", all.behaviors.size()},
                            {"changed", changed},
                            {"goals", all.goals.size()},
                            {"reworded", support::to_json(displaced.reworded)},
                            {"backup", backup.empty() ? Json() : backup.string()}});
  read.warnings.insert(read.warnings.end(), displaced.remarks.begin(), displaced.remarks.end());
  auto text = warn_of(read.warnings, json);
  text += fmt::format("Read {}, of which {} {} new or changed\n",
                      support::counted(all.behaviors.size(), "behavior"), changed,
                      changed == 1 ? "is" : "are");
  if (!displaced.reworded.empty()) {
    std::ranges::transform(displaced.reworded, displaced.reworded.begin(), support::shell_word);
    text +=
        fmt::format("To bring back what it replaced: jalad cases undo {} --casebase {}\n",
                    support::join(displaced.reworded, " "), support::shell_word(options.case_base));
  }
  if (!backup.empty())
    text += fmt::format("The goals and episodes that it replaced are in {}\n", backup.string());
  return {std::move(json), text};
}

Outcome salvage_cases(const Options& options) {
  const auto rules = options.load_rules();
  const auto saved =
      casebase::salvage(options.case_base, options.out, behaviors::Vocabulary(rules));
  auto text = fmt::format("Saved {}, {} and {} in {}\n", support::counted(saved.goals, "goal"),
                          support::counted(saved.behaviors, "behavior"),
                          support::counted(saved.episodes, "episode"), options.out);
  if (!saved.losses.empty()) text += "Losses:\n  " + support::join(saved.losses, "\n  ") + "\n";
  if (!saved.verified)
    text += "It has no checksums that can be used, so a changed number or name may have passed.\n";
  if (!saved.remains.empty())
    text += "These texts were left out. To have one back, mend it and import it:\n\n" +
            support::join(saved.remains, "\n");
  auto json = support::to_json(saved);
  json.set("losses", support::to_json(saved.losses))
      .set("remains", support::to_json(saved.remains));
  return {std::move(json), text};
}

Outcome keep_plans(const Options& options) {
  const auto rules = options.load_rules();
  auto vocabulary = casebase::vocabulary_for(options.case_base, rules);
  arena::KeptPlans plans(vocabulary);
  const auto reading = read_each(
      options, [&](const support::Path& file) { traces::stream_trace(file, vocabulary, plans); });

  std::vector<std::string> names;
  std::string text;
  if (!plans.library().behaviors.empty()) {
    Store store(options.case_base, Store::Access::create);
    names = plans.store_in(store);
  }
  for (const auto& name : names) text += fmt::format("Kept {}\n", name);
  if (names.empty())
    text = plans.library().behaviors.empty()
               ? "No plan in these games was finished and then met its goal.\n"
               : "The case base has these plans already.\n";
  return reading.reported({Json::object({{"kept", support::to_json(names)}}), text});
}

Outcome remove_cases(const Options& options) {
  return change_each(options, "removed",
                     [](Store& store, const std::string& name) { store.remove(name); });
}

Outcome rename_case(const Options& options) {
  const auto& name = options.arguments.at(0);
  const auto& new_name = options.arguments.at(1);
  Store store(options.case_base, Store::Access::write);
  casebase::rename_behavior(store, name, new_name);
  return {Json::object({{"renamed", name}, {"to", new_name}}),
          fmt::format("renamed {} to {}\n", name, new_name)};
}

Outcome undo_cases(const Options& options) {
  const auto rules = options.load_rules();
  return change_each(options, "undone", [&](Store& store, const std::string& name) {
    casebase::undo_change(store, name, rules);
  });
}

Outcome show_history(const Options& options) {
  const Store store(options.case_base, Store::Access::read);
  Json::Array rows;
  std::string text;
  for (const auto& name : options.arguments) {
    const auto versions = store.commented_versions(name);
    for (std::size_t i = 0; i < versions.size(); ++i) {
      rows.push_back(Json::object({{"name", name}, {"version", i + 1}, {"text", versions[i]}}));
      text += fmt::format("{}, version {}\n{}\n", name, i + 1,
                          i == 0 ? versions[0] : support::diff(versions[i - 1], versions[i]));
    }
  }
  return {Json::object({{"versions", std::move(rows)}}), text};
}

Outcome enable_cases(const Options& options) {
  return change_each(options, "enabled",
                     [](Store& store, const std::string& name) { store.set_enabled(name, true); });
}

Outcome disable_cases(const Options& options) {
  return change_each(options, "disabled",
                     [](Store& store, const std::string& name) { store.set_enabled(name, false); });
}

}  // namespace jalad::cli
