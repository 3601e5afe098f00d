#include "arena/teaching/lesson_report.h"
#include "arena/teaching/lessons.h"
#include "arena/teaching/readiness.h"
#include "behaviors/manuscript.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "ide/route_parts.h"
#include "learning/annotation.h"
#include "learning/likeness.h"
#include "support/file_names.h"
#include "support/hash.h"
#include "traces/writer.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::to_json;
using Labels = std::vector<std::vector<std::string>>;  // For each order.

constexpr auto goals_source = "goals";

Labels labels_of(const traces::Trace& trace) {
  Labels labels;
  traces::for_each_order(trace, [&](const auto& /*frame*/, const traces::OrderGiven& given) {
    labels.push_back(given.command.goals);
  });
  return labels;
}

std::string revision_of_labels(const traces::Trace& trace) {
  return support::Hash()
      .add(trace.header.goals.value_or(""))
      .add(to_json(labels_of(trace)).dump())
      .hex();
}

traces::Trace copy_of(Studio& studio, const Request& request) {
  const auto name = request.text("trace");
  if (studio.games.find(name)) throw InputError("{} is still being played; finish it first", name);
  return studio.shelf.open(name)->read([](const traces::Trace& trace) { return trace; });
}

/// Gives the trace the request's goals, and the vocabulary that has them.
behaviors::Vocabulary define(traces::Trace& trace, const std::string& goals,
                             const game::Rules& rules) {
  behaviors::Vocabulary words(rules);
  const auto [own, comments, warnings] = behaviors::parse_manuscript(goals, goals_source, words);
  if (!own.behaviors.empty()) throw InputError("only goals can be defined here");
  trace.header.goals = own.goals.empty() ? std::nullopt : std::optional(to_text(own, comments));
  return words;
}

std::string label_from(const std::string& text, const behaviors::Vocabulary& words) {
  return to_text(behaviors::parse_goal(text, fmt::format("'{}'", text), words));
}

/// Gives the trace the request's goals and labels, and no others.
void relabel(traces::Trace& trace, const Request& request, const game::Rules& rules) {
  const auto words = define(trace, request.text("goals"), rules);
  const auto labels = request.get<Labels>("labels");
  if (labels.size() != labels_of(trace).size())
    throw Conflict("these labels are for another game; discard them");
  std::map<std::string, std::string> checked;
  auto next = labels.begin();
  traces::for_each_order(trace, [&](const auto& /*frame*/, traces::OrderGiven& given) {
    given.command.goals = *next++;
    for (auto& label : given.command.goals) {
      if (!checked.contains(label)) checked[label] = label_from(label, words);
      label = checked[label];
    }
  });
  trace.header.annotated = true;
}

Json open_annotation(Studio& studio, const Request& request) {
  const auto trace = copy_of(studio, request);
  return Json::object({{"revision", revision_of_labels(trace)},
                       {"goals", trace.header.goals.value_or("")},
                       {"labels", to_json(labels_of(trace))}});
}

Json suggest(Studio& studio, const Request& request) {
  auto trace = copy_of(studio, request);
  define(trace, request.text("goals"), studio.rules);
  traces::for_each_order(
      trace, [](const auto& /*frame*/, traces::OrderGiven& given) { given.command.goals.clear(); });
  const behaviors::Vocabulary words(studio.rules);
  learning::Omissions omissions;
  std::vector<int> effective;
  for (const auto& deed : learning::find_deeds(learning::Demonstration(trace, words), omissions))
    effective.push_back(deed.number);
  const auto notes = learning::annotate(trace, words);
  return Json::object({{"labels", to_json(labels_of(trace))},
                       {"effective", to_json(effective)},
                       {"unused_marks", to_json(notes.unused_marks)}});
}

Json check_annotation(Studio& studio, const Request& request) {
  traces::Trace blank;
  const auto goals = request.text("goals");
  std::optional<behaviors::Vocabulary> words;
  try {
    words = define(blank, goals, studio.rules);
  } catch (const InputError& error) {
    return Json::object({{"problem", problem(error, goals_source)}});
  }
  auto labels = request.get<std::vector<std::string>>("labels", {});
  for (auto& label : labels) label = label_from(label, *words);
  Json::Array own;
  for (const auto& goal : behaviors::parse_library(goals, goals_source, *words).goals)
    own.push_back(goal_json(goal));
  return Json::object({{"labels", to_json(labels)}, {"goals", std::move(own)}});
}

Json preview(Studio& studio, const Request& request) {
  auto trace = copy_of(studio, request);
  relabel(trace, request, studio.rules);
  const behaviors::Vocabulary words(studio.rules);
  const auto outline = learning::outline(trace, words);
  auto json = Json::object({{"outline", to_json(outline)}, {"cases", Json::Array()}});
  if (outline.empty()) return json;

  const auto name = learning::valid_name(support::uncompressed(request.text("trace")).stem());
  const auto [library, notes] =
      learning::learn(trace, name, words, *studio.venue.features(), studio.venue.config.learning);
  Json::Array cases;
  for (const auto& behavior : library.behaviors)
    cases.push_back(Json::object({{"name", behavior.name}, {"text", wording(behavior)}}));
  casebase::Snapshot alone{words};
  alone.add(library);
  return json.set("cases", std::move(cases))
      .set("mended", notes.mended)
      .set("orders", notes.orders)
      .set("kept", notes.kept())
      .set("overruled", to_json(notes.overruled))
      .set("shortcomings", to_json(arena::check_readiness(alone).shortcomings));
}

Json save_annotation(Studio& studio, const Request& request) {
  const std::scoped_lock lock(studio.editing);
  const auto name = request.text("trace");
  auto trace = copy_of(studio, request);
  const auto stored = revision_of_labels(trace);
  relabel(trace, request, studio.rules);
  if (stored != request.text("revision") && stored != revision_of_labels(trace)) {
    if (!request.get("overwrite", false))
      throw Conflict("the labels in {} have changed since you began", name);
    studio.workspace.keep_copy(name);
  }
  traces::write_trace(studio.shelf.path(name), trace, studio.rules);
  return Json::object({{"revision", revision_of_labels(trace)}});
}

Json learn(Studio& studio, const Request& request) {
  const auto case_base = request.text("casebase");
  if (!is_case_base(case_base)) throw InputError("a case base's name must end in .db");
  const auto path = studio.workspace.path(case_base);
  auto lessons = arena::learn_into(
      path, {studio.shelf.path(request.text("trace"))}, studio.rules, *studio.venue.features(),
      {.experience = studio.venue.config.experience, .learning = studio.venue.config.learning});
  const auto& venue = studio.venue;
  arena::judge_lessons(lessons, path, studio.rules, {venue.config, venue.methods, studio.threads});
  const auto& learned = lessons.at(0);
  return arena::json_of(learned)
      .set("ending", arena::ending_remark(learned))
      .set("overruled", to_json(learned.lesson.notes.overruled));
}

Json likeness(Studio& studio, const Request& request) {
  const auto profile_of = [&](const char* key) {
    return studio.recording(request.text(key))->read([&](const traces::Trace& trace) {
      return learning::Profile(learning::Demonstration(trace, behaviors::Vocabulary(studio.rules)));
    });
  };
  const auto shown = profile_of("demonstration");
  return learning::Likeness(shown, profile_of("trace")).json();
}

}  // namespace

Routes annotation_routes() {
  return {{"annotation/open", open_annotation},
          {"annotation/suggest", suggest},
          {"annotation/check", check_annotation},
          {"annotation/preview", preview},
          {"annotation/save", save_annotation},
          {"annotation/learn", learn},
          {"likeness", likeness}};
}

}  // namespace jalad::ide
