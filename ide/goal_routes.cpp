#include "behaviors/print.h"
#include "casebase/authoring.h"
#include "ide/route_parts.h"
#include "ide/text_files.h"

namespace jalad::ide {
namespace {

using support::InputError;

/// With its comments. Empty if the case base has no such goal.
std::string stored_goal(const casebase::Store& store, const std::string& name,
                        const game::Rules& rules) {
  for (const auto& goal : store.snapshot(behaviors::Vocabulary(rules)).goals) {
    if (goal.name == name) return to_text(behaviors::Library{{goal}}, store.comments());
  }
  return "";
}

bool uses_goal(const behaviors::Behavior& behavior, const std::string& name) {
  bool uses = behavior.goal.name == name;
  for_each_step(behavior.body, [&](const behaviors::Step& step) {
    const auto* subgoal = std::get_if<behaviors::Subgoal>(&step.what);
    uses = uses || (subgoal != nullptr && subgoal->goal.name == name);
  });
  return uses;
}

/// Puts the goals of the request's `text` in the place of the goal `name`.
void replace_goal(casebase::Store& store, const Request& request, const game::Rules& rules,
                  Json::Array& names) {
  const auto name = request.text("name");
  auto words = store.snapshot(behaviors::Vocabulary(rules)).vocabulary;
  words.remove_goal(name);
  const auto read = behaviors::parse_manuscript(request.text("text"), editor_name, words);
  if (read.library.goals.empty() || !read.library.behaviors.empty())
    throw InputError("only goals can be defined here");
  for (const auto& goal : read.library.goals) names.emplace_back(goal.name);
  casebase::change_goals(store, rules, [&] {
    casebase::import_text(read, store, rules);
    if (!game::contains(names, Json(name))) store.remove_goal(name);
  });
}

Json open_goal(Studio& studio, const Request& request) {
  const auto case_base = request.text("casebase");
  const auto name = request.text("name");
  const auto text = stored_goal(studio.store(case_base), name, studio.rules);
  Json::Array users;
  for (const auto& entry : studio.cases(case_base).cases) {
    if (uses_goal(entry.behavior, name)) users.emplace_back(entry.behavior.name);
  }
  return Json::object({{"text", text}, {"revision", revision_of(text)}, {"users", users}});
}

/// Tries the change, and takes it back.
Json check_goal(Studio& studio, const Request& request) {
  struct Passed : std::exception {};
  auto store = studio.store(request.text("casebase"));
  try {
    store.transaction([&] {
      Json::Array names;
      replace_goal(store, request, studio.rules, names);
      throw Passed();
    });
  } catch (const InputError& error) {
    const InputError shown("{}", studio.workspace.shortened(error.what()));
    return Json::object({{"problem", problem(shown, editor_name)}});
  } catch (const Passed&) {
    // Nothing is wrong with it.
  }
  return Json::object();
}

/// A goal has no versions, so this gives the text that it `replaced`.
Json save_goal(Studio& studio, const Request& request) {
  auto store = studio.store(request.text("casebase"));
  const auto name = request.text("name");
  Json::Array names;
  std::string replaced;
  store.transaction([&] {
    replaced = stored_goal(store, name, studio.rules);
    if (!replaced.empty() && revision_of(replaced) != request.text("revision") &&
        !request.get("overwrite", false))
      throw Conflict("the goal {} has changed since you began", name);
    replace_goal(store, request, studio.rules, names);
  });
  return Json::object({{"saved", std::move(names)}, {"replaced", replaced}});
}

Json remove_goal(Studio& studio, const Request& request) {
  auto store = studio.store(request.text("casebase"));
  const auto name = request.text("name");
  casebase::change_goals(store, studio.rules, [&] {
    if (revision_of(stored_goal(store, name, studio.rules)) != request.text("revision"))
      throw Conflict("the goal {} has changed meanwhile; look at it again", name);
    store.remove_goal(name);
  });
  return Json::object();
}

Json list_own_goals(Studio& studio, const Request& request) {
  Json::Array goals;
  for (const auto& goal : studio.own_goals(request.get<std::string>("casebase", "")))
    goals.push_back(goal_json(goal));
  return Json::object({{"goals", std::move(goals)}});
}

}  // namespace

Json goal_json(const behaviors::Goal& goal) {
  return Json::object({{"name", goal.name},
                       {"parameters", support::to_json(goal.parameters)},
                       {"text", to_text(goal)}});
}

Routes goal_routes() {
  return {{"goals", list_own_goals},
          {"goals/open", open_goal},
          {"goals/check", check_goal},
          {"goals/save", save_goal},
          {"goals/remove", remove_goal}};
}

}  // namespace jalad::ide
