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
           {"action", one.action.text},
           {"limit", one.retries ? std::to_string(*one.retries) : text_of(one.frequency)},
           {"comment", one.comment},
           {"tied", &one != level.data()}}));
  }
  return all;
}

/// Each part with its fields as text, the drive collection first.
Json outline_json(const reflexes::Plan& plan) {
  Json::Array parts;
  const auto add = [&](const std::string& kind, const std::string& name, const std::string& time,
                       const reflexes::Senses& senses, const reflexes::Levels& levels,
                       const std::string& comment) {
    parts.push_back(Json::object({{"kind", kind},
                                  {"name", name},
                                  {"time", time},
                                  {"senses", to_text(senses)},
                                  {"elements", elements_json(levels)},
                                  {"comment", comment}}));
  };
  if (const auto& root = plan.collection)
    add(root->kind, root->name, "", root->goal, root->drives, root->comment);
  for (const auto& one : plan.competences)
    add("C", one.name.text, text_of(one.time), one.goal, one.elements, one.comment);
  for (const auto& one : plan.patterns)
    add("AP", one.name.text, text_of(one.time), one.steps, {}, one.comment);
  return Json::object(
      {{"documentation", to_json(plan.documentation)}, {"parts", std::move(parts)}});
}

reflexes::Repertoire link(const Studio& studio, const std::string& text) {
  auto config = studio.reflex_config();
  config.plan = text;
  return reflexes::Program(config, behaviors::Vocabulary(studio.rules), reflexes_file).repertoire;
}

Json open_reflexes(Studio& studio, const Request& /*request*/) {
  const auto text = studio.reflex_config().plan;
  auto words = reflexes::standard_repertoire(behaviors::Vocabulary(studio.rules));
  try {
    words = link(studio, reflexes::bundled_plan());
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

/// A plan whose syntax is right has an `outline`, even if a name in it is unknown.
Json check_reflexes(Studio& studio, const Request& request) {
  const auto text = request.text("text");
  auto json = Json::object();
  try {
    json.set("outline", outline_json(reflexes::parse_plan(text, reflexes_file)));
    link(studio, text);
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
