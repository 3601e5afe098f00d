#include "ide/routes.h"
#include "ide/text_files.h"
#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/linking.h"
#include "planexec/reflexes/print.h"
#include "planexec/reflexes/reflexes.h"
#include "planexec/reflexes/remarks.h"

namespace jalad::ide {
namespace {

using support::to_json;

std::string text_of(const std::optional<reflexes::Span>& span) {
  return span ? to_text(*span) : "";
}

using Spots = std::vector<reflexes::Spot>;

const std::string lua_file = reflexes::lua_beside(reflexes_file);

/// Of a part, or with `element`, of that one of its elements, from 1.
Json remarks_json(const Spots& spots, const std::string& part, std::size_t element = 0) {
  const std::size_t at =
      std::ranges::find(spots, part, &reflexes::Spot::part) - spots.begin() + element;
  const auto remarks = at < spots.size() ? spots[at].remarks : reflexes::Remarks();
  return Json::object({{"above", to_json(remarks.above)}, {"beside", remarks.beside}});
}

Json elements_json(const reflexes::Levels& levels, const Spots& spots, const std::string& part) {
  Json::Array all;
  for (const auto& level : levels) {
    for (const auto& one : level)
      all.push_back(Json::object(
          {{"name", one.name},
           {"trigger", to_text(one.trigger)},
           {"action", to_text(one.action)},
           {"limit", one.retries ? std::to_string(*one.retries) : text_of(one.frequency)},
           {"comment", one.comment},
           {"remarks", remarks_json(spots, part, all.size() + 1)},
           {"tied", &one != level.data()}}));
  }
  return all;
}

/// Each part with its fields as text, the drive collection first.
Json outline_json(const reflexes::Plan& plan, const Spots& spots) {
  Json::Array parts;
  const auto add = [&](const std::string& kind, const reflexes::Name& name, const std::string& time,
                       const reflexes::Senses& senses, const reflexes::Levels& levels,
                       const std::string& comment, const std::string& action = "") {
    const auto part = kind.ends_with("DC") ? reflexes::plan_drives : name.text;
    parts.push_back(Json::object({{"kind", kind},
                                  {"name", name.text},
                                  {"variables", to_text(name.arguments)},
                                  {"time", time},
                                  {"senses", to_text(senses)},
                                  {"action", action},
                                  {"elements", elements_json(levels, spots, part)},
                                  {"remarks", remarks_json(spots, part)},
                                  {"comment", comment}}));
  };
  if (const auto& root = plan.collection)
    add(root->kind, {root->name}, "", root->goal, root->drives, root->comment);
  for (const auto& one : plan.competences)
    add("C", one.name, text_of(one.time), one.goal, one.elements, one.comment);
  for (const auto& one : plan.patterns)
    add("AP", one.name, text_of(one.time), one.steps, {}, one.comment);
  for (const auto& one : plan.adoptions)
    add("AD", one.name, "", one.goal, {}, "", to_text(one.action));
  return Json::object({{"documentation", to_json(plan.documentation)},
                       {"parts", std::move(parts)},
                       {"start", remarks_json(spots, reflexes::plan_start)},
                       {"about", remarks_json(spots, reflexes::plan_documentation)},
                       {"end", remarks_json(spots, reflexes::plan_end)}});
}

/// With the workspace's Lua, unless there is other.
reflexes::Program link(const Studio& studio, const std::string& text,
                       const std::optional<std::string>& lua = {}) {
  auto config = studio.reflex_config();
  config.plan = text;
  config.lua = lua.value_or(config.lua);
  return {config, behaviors::Vocabulary(studio.rules), reflexes_file};
}

std::optional<std::string> lua_in(const Request& request) {
  return request.has("lua") ? std::optional(request.text("lua")) : std::nullopt;
}

Json open_reflexes(Studio& studio, const Request& /*request*/) {
  const auto config = studio.reflex_config();
  const auto& text = config.plan;
  auto words = reflexes::standard_repertoire(behaviors::Vocabulary(studio.rules));
  try {
    words = link(studio, reflexes::bundled_plan()).repertoire;
  } catch (const support::InputError&) {
    // The Lua has an error, which checking shows.
  }
  std::erase_if(words.senses, [](const std::string& name) {
    return name.find("-unit-") != std::string::npos || name.find("-upgrade-") != std::string::npos;
  });
  return Json::object({{"text", text},
                       {"revision", revision_of(text)},
                       {"lua", config.lua},
                       {"lua_revision", revision_of(config.lua)},
                       {"senses", to_json(words.senses)},
                       {"acts", to_json(words.acts)}});
}

/// A plan whose syntax is right has an `outline` and is `printed`, even if a name in it is unknown.
/// If a part was `renamed`, its callers follow it there. An error in the Lua is a `lua_problem`.
Json check_reflexes(Studio& studio, const Request& request) {
  const auto text = request.text("text");
  auto json = Json::object();
  const auto noting = [&](const char* key, const std::string& source, const auto& check) {
    try {
      check();
    } catch (const support::InputError& error) {
      const std::string all = error.what();
      json.set(key, problem(support::InputError("{}", all.substr(0, all.find('\n'))), source));
    }
  };
  noting("lua_problem", lua_file, [&] { link(studio, reflexes::bundled_plan(), lua_in(request)); });
  noting("problem", reflexes_file, [&] {
    auto plan = reflexes::parse_plan(text, reflexes_file);
    if (const auto names = request.get("renamed", std::vector<std::string>()); names.size() == 2)
      redirect_calls(plan, names[0], names[1]);
    json.set("outline", outline_json(plan, reflexes::spots_in(text)))
        .set("printed", reflexes::with_remarks(to_text(plan), text));
    if (json.find("lua_problem") == nullptr)
      json.set("warnings", to_json(link(studio, text, lua_in(request)).warnings(reflexes_file)));
  });
  return json;
}

Json save_reflexes(Studio& studio, const Request& request) {
  link(studio, request.text("text"));
  const std::scoped_lock lock(studio.editing);
  return save_text(studio, reflexes_file, studio.reflex_config().plan, request);
}

/// It must run with the workspace's plan, or with the `plan` that is saved together with it.
Json save_lua(Studio& studio, const Request& request) {
  const std::scoped_lock lock(studio.editing);
  const auto stored = studio.reflex_config();
  const auto lua = request.text("text");
  const auto plan = request.get("plan", stored.plan);
  link(studio, plan, lua);
  std::vector<TextEdit> edits{{lua_file, stored.lua, lua, request.text("revision")}};
  if (request.has("plan"))
    edits.push_back({reflexes_file, stored.plan, plan, request.text("plan_revision")});
  save_texts(studio, edits, request.get("overwrite", false));
  return Json::object({{"revision", revision_of(lua)}});
}

}  // namespace

Routes reflex_routes() {
  return {{"reflexes/open", open_reflexes},
          {"reflexes/check", check_reflexes},
          {"reflexes/save", save_reflexes},
          {"reflexes/save-lua", save_lua}};
}

}  // namespace jalad::ide
