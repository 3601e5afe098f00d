#include "analysis/diagnosis/links.h"
#include "arena/teaching/kept_plans.h"
#include "arena/teaching/lessons.h"
#include "arena/teaching/readiness.h"
#include "arena/training/descent.h"
#include "behaviors/manuscript.h"
#include "behaviors/print.h"
#include "casebase/authoring.h"
#include "ide/route_parts.h"
#include "ide/text_files.h"

namespace jalad::ide {
namespace {

using casebase::nameless;
using support::InputError;
using support::to_json;

constexpr auto nothing_to_save = "the text has no behavior";

/// The finished games of the workspace that used a wording, and how many were won.
Json record_of(const std::string& wording, const std::vector<TraceSummary>& traces) {
  int games = 0;
  int wins = 0;
  for (const auto& trace : traces) {
    if (!trace.ending || !trace.ending->result || trace.ending->abandoned ||
        std::ranges::none_of(trace.wordings,
                             [&](const auto& used) { return nameless(used) == nameless(wording); }))
      continue;
    ++games;
    wins += trace.ending->result == game::Result::win ? 1 : 0;
  }
  return Json::object({{"games", games}, {"wins", wins}});
}

Json keep_plan(Studio& studio, const Request& request) {
  const auto name = request.text("casebase");
  const auto game = studio.recording(request.text("trace"));
  const auto words = studio.vocabulary(name, game.get());
  arena::KeptPlans plans(words, request.get<int>("node"));
  game->replay(plans);
  if (plans.library().behaviors.empty())
    throw InputError("only a finished plan that met its goal can be kept");
  auto store = studio.store(name);
  return Json::object({{"kept", to_json(plans.store_in(store))}});
}

Json try_plan(Studio& studio, const Request& request) {
  const auto name = request.text("name");
  const auto tried =
      arena::try_plans_in(studio.workspace.path(request.text("casebase")), studio.rules,
                          [&](const arena::PlanRecord& plan) { return plan.name == name; },
                          {studio.venue.config, studio.venue.methods, studio.threads});
  if (tried.empty()) throw InputError("{} is no plan for win in this case base", name);
  return Json::object({{"summary", tried[0].summary()}});
}

Json list_behaviors(Studio& studio, const Request& request) {
  const auto cases = studio.cases(request.text("casebase"));
  const auto traces = studio.shelf.list();
  Json::Array rows;
  for (const auto& [behavior, version] : cases.cases)
    rows.push_back(Json::object({{"name", behavior.name},
                                 {"goal", to_text(behavior.goal)},
                                 {"version", version},
                                 {"enabled", behavior.enabled},
                                 {"episodes", behavior.episodes.size()},
                                 {"record", record_of(wording(behavior), traces)}}));
  Json::Array plans;
  for (const auto& plan : arena::judge_plans(cases))
    plans.push_back(to_json(plan).set("summary", plan.summary()));
  const auto readiness = arena::check_readiness(cases);
  Json::Array missing;
  for (const auto& goal : readiness.missing) missing.emplace_back(to_text(goal));
  Json::Array goals;
  for (const auto& goal : cases.goals) goals.push_back(goal_json(goal));
  return Json::object({{"behaviors", std::move(rows)},
                       {"goals", std::move(goals)},
                       {"plans", std::move(plans)},
                       {"missing", std::move(missing)},
                       {"shortcomings", to_json(readiness.shortcomings)}});
}

/// With what has changed since each ancestor that the case base still has.
Json descent_json(const behaviors::Behavior& behavior, const casebase::Snapshot& cases,
                  const behaviors::Comments& comments) {
  const auto steps_of = [](const behaviors::Behavior& one) {
    return behaviors::wording({.name = "it",
                               .goal = one.goal,
                               .preconditions = one.preconditions,
                               .alive = one.alive,
                               .body = one.body});
  };
  Json::Array rows;
  for (const auto& ancestor : training::descent_of(behavior.name, comments)) {
    auto& row = rows.emplace_back(to_json(ancestor));
    if (const auto* found = cases.find(ancestor.behavior))
      row.set("diff", support::diff(steps_of(found->behavior), steps_of(behavior)));
  }
  return rows;
}

/// Unlike the version alone, it tells a behavior from an earlier one of the same name.
std::string case_revision(const casebase::Case& stored) {
  return fmt::format("{}-{}", stored.version,
                     revision_of(std::string(nameless(wording(stored.behavior)))));
}

/// Empty if that trace did not use it.
std::string wording_in(const std::vector<TraceSummary>& traces, const std::string& trace,
                       const std::string& behavior) {
  const auto found = std::ranges::find(traces, trace, &TraceSummary::name);
  if (found == traces.end()) return "";
  for (const auto& used : found->wordings) {
    if (used.starts_with("behavior " + behavior + " ")) return used;
  }
  return "";
}

/// With `trace`, the name can be the one that the behavior had in that game.
Json open_behavior(Studio& studio, const Request& request) {
  auto name = request.text("name");
  const auto traces = studio.shelf.list();
  const auto played = wording_in(traces, request.get<std::string>("trace", ""), name);
  auto store = studio.store(request.text("casebase"));
  std::vector<std::string> wordings;
  std::vector<std::string> texts;
  behaviors::Behavior behavior;
  Json descent;
  bool undoable = false;
  std::string revision;
  store.transaction([&] {
    const auto cases = store.snapshot(behaviors::Vocabulary(studio.rules));
    name = present_name(store, cases, name, played);
    wordings = store.versions(name);
    texts = store.commented_versions(name);
    undoable = store.lineage(name).size() > 1;
    revision = case_revision(*cases.find(name));
    behavior = cases.find(name)->behavior;
    descent = descent_json(behavior, cases, store.comments());
  });
  Json::Array versions;
  for (std::size_t i = 0; i < texts.size(); ++i)
    versions.push_back(Json::object({{"version", i + 1},
                                     {"text", texts[i]},
                                     {"diff", i > 0 ? support::diff(texts[i - 1], texts[i]) : ""},
                                     {"record", record_of(wordings[i], traces)}}));
  Json::Array episodes;
  for (const auto& episode : behavior.episodes)
    episodes.push_back(Json::object({{"goal", to_text(episode.goal)},
                                     {"outcome", episode.outcome},
                                     {"situation", to_json(episode.situation)}}));
  return Json::object({{"name", name},
                       {"enabled", behavior.enabled},
                       {"version", texts.size()},
                       {"revision", revision},
                       {"text", texts.back()},
                       {"undoable", undoable},
                       {"versions", std::move(versions)},
                       {"episodes", std::move(episodes)},
                       {"descent", std::move(descent)}});
}

Json check_behavior(Studio& studio, const Request& request) {
  auto words = studio.vocabulary(request.text("casebase"));
  const auto text = request.text("text");
  Json::Array warnings;
  try {
    const auto read = behaviors::parse_manuscript(text, editor_name, words);
    if (read.library == behaviors::Library()) warnings.emplace_back(nothing_to_save);
    for (const auto& behavior : read.library.behaviors) {
      if (const auto lack = diagnosis::shortfall(behavior, words)) warnings.emplace_back(*lack);
      if (const auto stray = diagnosis::stray_step(behavior, words))
        warnings.emplace_back(fmt::format("'{}' does nothing for its goal", *stray));
    }
    warnings.insert(warnings.end(), read.warnings.begin(), read.warnings.end());
  } catch (const InputError& error) {
    return Json::object({{"problem", problem(error, editor_name)}, {"warnings", Json::Array()}});
  }
  return Json::object({{"warnings", std::move(warnings)}});
}

/// If the text has given the behavior that it is an edit of a new name, that name.
std::optional<std::string> new_name_in(const behaviors::Library& library, const std::string& name,
                                       const casebase::Snapshot& cases) {
  const auto& all = library.behaviors;
  if (all.empty() || cases.find(name) == nullptr ||
      std::ranges::count(all, name, &behaviors::Behavior::name) > 0)
    return std::nullopt;
  if (all.size() == 1) return all[0].name;
  const auto& goal = cases.find(name)->behavior.goal;
  if (std::ranges::count(all, goal, &behaviors::Behavior::goal) != 1)
    throw InputError("it is not clear which of these behaviors was {}; use Rename for that", name);
  return std::ranges::find(all, goal, &behaviors::Behavior::goal)->name;
}

/// `name` and `revision`, or else `version`, say what the text is an edit of. Any other behavior in
/// it must be new. With `rename`, a text that lacks `name` renames it. The answer has its `name`.
Json save_behavior(Studio& studio, const Request& request) {
  auto store = studio.store(request.text("casebase"));
  auto name = request.get<std::string>("name", "");
  Json::Array saved;
  store.transaction([&] {
    auto cases = store.snapshot(behaviors::Vocabulary(studio.rules));
    auto [library, comments, warnings] =
        behaviors::parse_manuscript(request.text("text"), editor_name, cases.vocabulary);
    if (library == behaviors::Library()) throw InputError(nothing_to_save);
    if (const auto renamed = new_name_in(library, name, cases);
        renamed && request.get("rename", false)) {
      store.rename(std::exchange(name, *renamed), *renamed);
      cases = store.snapshot(cases.vocabulary);
    }
    for (auto& behavior : library.behaviors) {
      saved.emplace_back(behavior.name);
      const auto* stored = cases.find(behavior.name);
      if (stored == nullptr) continue;
      if (behavior.name != name)
        throw InputError("there is a behavior called {} already; choose another name",
                         behavior.name);
      const bool overtaken = request.has("revision")
                                 ? request.text("revision") != case_revision(*stored)
                                 : request.get<int>("version") != stored->version;
      if (overtaken && !request.get("overwrite", false) &&
          store.commented_versions(behavior.name).back() !=
              behaviors::with_comments(
                  wording(behavior), behaviors::commented_text(comments.behaviors, behavior.name)))
        throw Conflict("the behavior {} has become version {} since you began",
                       request.text("name"), stored->version);
      behavior.enabled = behavior.enabled && stored->behavior.enabled;
      // The editor does not show the stored ones, which these would replace.
      if (!behavior.episodes.empty())
        throw InputError(
            "episodes cannot be edited here; export the case base in Home, and add the edited "
            "file");
    }
    store.put(library, comments);
  });
  return Json::object({{"saved", std::move(saved)}, {"name", name}});
}

Json undo(Studio& studio, const Request& request) {
  const auto name = request.text("name");
  auto store = studio.store(request.text("casebase"));
  store.transaction([&] {
    require_version(store, name, request);
    casebase::undo_change(store, name, studio.rules);
  });
  return Json::object();
}

Json rename_behavior(Studio& studio, const Request& request) {
  auto store = studio.store(request.text("casebase"));
  casebase::rename_behavior(store, request.text("name"), request.text("to"));
  return Json::object();
}

Json enable(Studio& studio, const Request& request) {
  studio.store(request.text("casebase"))
      .set_enabled(request.text("name"), request.get<bool>("enabled"));
  return Json::object();
}

}  // namespace

void require_version(const casebase::Store& store, const std::string& behavior,
                     const Request& request) {
  const int latest = store.lineage(behavior).back().number;
  if (request.get("version", latest) != latest)
    throw Conflict("{} has become version {} meanwhile; look at it again", behavior, latest);
}

Routes behavior_routes() {
  return merged({case_base_routes(),
                 goal_routes(),
                 outline_routes(),
                 {{"behaviors", list_behaviors},
                  {"behaviors/open", open_behavior},
                  {"behaviors/check", check_behavior},
                  {"behaviors/save", save_behavior},
                  {"behaviors/keep", keep_plan},
                  {"behaviors/try", try_plan},
                  {"behaviors/undo", undo},
                  {"behaviors/enable", enable},
                  {"behaviors/rename", rename_behavior}}});
}

}  // namespace jalad::ide
