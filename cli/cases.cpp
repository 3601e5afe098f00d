#include "arena/lessons.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "casebase/coverage.h"
#include "cli/commands.h"
#include "planexec/derived.h"
#include "support/fields.h"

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

}  // namespace

Outcome learn(const Options& options) {
  const auto rules = options.load_rules();
  std::size_t behaviors = 0;
  std::size_t episodes = 0;
  Json::Array files;
  std::string text;
  for (const auto& [file, duplicate, lesson] :
       arena::learn_into(options.case_base, {options.arguments.begin(), options.arguments.end()},
                         rules, *options.features())) {
    const auto& learned = lesson.library.behaviors;
    behaviors += learned.size();
    for (const auto& behavior : learned) episodes += behavior.episodes.size();
    files.push_back(Json::object(
        {{"file", file.string()},
         {"duplicate", duplicate},
         {"behaviors", learned.size()},
         {"mended_labels", lesson.mended_labels},
         {"unused_orders", Json::Object(lesson.omissions.begin(), lesson.omissions.end())}}));
    text +=
        fmt::format("{}: {}\n", file.string(),
                    duplicate ? "already learned" : fmt::format("{} behaviors", learned.size()));
    if (lesson.mended_labels > 0)
      text +=
          fmt::format("  {:>3} orders had labels that could not be right\n", lesson.mended_labels);
    for (const auto& [reason, count] : lesson.omissions)
      text += fmt::format("  {:>3} orders left out: {}\n", count, reason);
  }
  return {
      Json::object({{"behaviors", behaviors}, {"episodes", episodes}, {"files", std::move(files)}}),
      text + fmt::format("Added {} behaviors and {} episodes to {}\n", behaviors, episodes,
                         options.case_base)};
}

Outcome list_cases(const Options& options) {
  const auto rules = options.load_rules();
  Json::Array rows;
  std::string text = fmt::format("{:<42} {:<28} version episodes\n", "behavior", "goal");
  for (const auto& [behavior, version] :
       arena::load_cases(options.case_base, rules, *options.features()).cases) {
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
  const auto snapshot = arena::load_cases(options.case_base, rules, *options.features());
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
  const auto text = to_text(library);
  auto json = Json::object({{"behaviors", library.behaviors.size()}, {"text", text}});
  if (options.out.empty()) return {std::move(json), text};
  if (std::error_code ignored;
      std::filesystem::equivalent(options.out, options.case_base, ignored)) {
    throw support::InputError("{}: this is the case base itself; name another file", options.out);
  }
  support::write_file(options.out, text);
  return {std::move(json),
          fmt::format("Wrote {} behaviors to {}\n", library.behaviors.size(), options.out)};
}

Outcome check_cases(const Options& options) {
  const auto rules = options.load_rules();
  const auto snapshot = arena::load_cases(options.case_base, rules, *options.features());
  std::vector<std::string> missing;
  std::vector<std::string> derived;
  for (const auto& goal : casebase::goals_without_behavior(snapshot)) {
    (planexec::derive(goal, snapshot.vocabulary, game::Race::human) ? derived : missing)
        .push_back(to_text(goal));
  }
  std::string text = missing.empty() ? "Every goal has a behavior.\n"
                                     : "No behavior for: " + support::join(missing, ", ") + "\n";
  if (!derived.empty())
    text += "The rules supply those for: " + support::join(derived, ", ") + "\n";
  return {Json::object({{"ok", missing.empty()},
                        {"missing", support::to_json(missing)},
                        {"derived", support::to_json(derived)}}),
          text};
}

Outcome import_cases(const Options& options) {
  const auto rules = options.load_rules();
  behaviors::Vocabulary vocabulary(rules);
  if (std::filesystem::exists(options.case_base))
    vocabulary = Store(options.case_base, Store::Access::create).snapshot(vocabulary).vocabulary;
  behaviors::Library all;
  for (const auto& file : options.arguments) {
    const auto library = behaviors::read_library(file, vocabulary);
    all.goals.insert(all.goals.end(), library.goals.begin(), library.goals.end());
    all.behaviors.insert(all.behaviors.end(), library.behaviors.begin(), library.behaviors.end());
  }
  const int changed = Store(options.case_base, Store::Access::create).put(all);
  return {
      Json::object(
          {{"behaviors", all.behaviors.size()}, {"changed", changed}, {"goals", all.goals.size()}}),
      fmt::format("Read {} behaviors, of which {} are new or changed\n", all.behaviors.size(),
                  changed)};
}

Outcome remove_cases(const Options& options) {
  return change_each(options, "removed",
                     [](Store& store, const std::string& name) { store.remove(name); });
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
