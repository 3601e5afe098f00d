#include "ide/routes.h"
#include "ide/text_files.h"
#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/print.h"
#include "planexec/reflexes/reflexes.h"

namespace jalad::ide {
namespace {

using support::to_json;

std::string text_of(const std::optional<reflexes::Span>& span) {
  return span ? to_text(*span) : "";
}

Json elements_json(const reflexes::Levels& levels) {
  Json::Array all;
  for (const auto& level : levels) {
    for (const auto& one : level)
      all.push_back(Json::object(
          {{"name", one.name},
           {"trigger", to_text(one.trigger)},
           {"action", to_text(one.action)},
           {"limit", one.retries ? std::to_string(*one.retries) : text_of(one.frequency)},
           {"comment", one.comment},
           {"tied", &one != level.data()}}));
  }
  return all;
}

/// Each part with its fields as text, the drive collection first.
Json outline_json(const reflexes::Plan& plan) {
  Json::Array parts;
  const auto add = [&](const std::string& kind, const reflexes::Name& name, const std::string& time,
                       const reflexes::Senses& senses, const reflexes::Levels& levels,
                       const std::string& comment, const std::string& action = "") {
    parts.push_back(Json::object({{"kind", kind},
                                  {"name", name.text},
                                  {"variables", to_text(name.arguments)},
                                  {"time", time},
                                  {"senses", to_text(senses)},
                                  {"action", action},
                                  {"elements", elements_json(levels)},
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
  return Json::object(
      {{"documentation", to_json(plan.documentation)}, {"parts", std::move(parts)}});
}

reflexes::Program link(const Studio& studio, const std::string& text) {
  auto config = studio.reflex_config();
  config.plan = text;
  return {config, behaviors::Vocabulary(studio.rules), reflexes_file};
}

Json open_reflexes(Studio& studio, const Request& /*request*/) {
  const auto text = studio.reflex_config().plan;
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
                       {"senses", to_json(words.senses)},
                       {"acts", to_json(words.acts)}});
}

/// A plan whose syntax is right has an `outline` and is `printed`, even if a name in it is unknown.
Json check_reflexes(Studio& studio, const Request& request) {
  const auto text = request.text("text");
  auto json = Json::object();
  try {
    const auto plan = reflexes::parse_plan(text, reflexes_file);
    json.set("outline", outline_json(plan)).set("printed", to_text(plan));
    json.set("warnings", to_json(link(studio, text).warnings(reflexes_file)));
  } catch (const support::InputError& error) {
    const std::string all = error.what();
    json.set("problem",
             problem(support::InputError("{}", all.substr(0, all.find('\n'))), reflexes_file));
  }
  return json;
}

Json save_reflexes(Studio& studio, const Request& request) {
  link(studio, request.text("text"));
  const std::scoped_lock lock(studio.editing);
  return save_text(studio, reflexes_file, studio.reflex_config().plan, request);
}

}  // namespace

Routes reflex_routes() {
  return {{"reflexes/open", open_reflexes},
          {"reflexes/check", check_reflexes},
          {"reflexes/save", save_reflexes}};
}

}  // namespace jalad::ide
