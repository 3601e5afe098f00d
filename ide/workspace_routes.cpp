#include "arena/match/seating.h"
#include "arena/opponents/model.h"
#include "arena/opponents/players.h"
#include "arena/teaching/lessons.h"
#include "arena/teaching/places.h"
#include "arena/teaching/readiness.h"
#include "behaviors/manuscript.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "behaviors/unit_class.h"
#include "ide/route_parts.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/script_name.h"
#include "support/installation.h"
#include "traces/folders.h"
#include "traces/lines.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::to_json;

Json trace_json(const TraceSummary& summary, Studio& studio) {
  auto header = summary.header;
  const bool agent = header && header->config;
  if (header) header->config.reset();
  return Json::object(
      {{"name", summary.name},
       {"modified", summary.modified},
       {"agent", agent},
       {"casebase", studio.shelf.case_base_of(summary.name)},
       {"run", to_json(run_of(studio.workspace, summary.name))},
       {"live", studio.games.find(summary.name) != nullptr},
       {"header", to_json(header)},
       {"ending", to_json(summary.ending)},
       {"error", summary.error ? studio.workspace.shortened(*summary.error) : Json()}});
}

Json case_base_json(const std::string& name, const Studio& studio) {
  auto json = Json::object({{"name", name}});
  try {
    const auto cases = studio.cases(name);
    json.set("behaviors", cases.cases.size())
        .set("shortcomings", to_json(arena::check_readiness(cases).shortcomings));
  } catch (const InputError& error) {
    json.set("error", studio.workspace.shortened(error.what()));
  }
  return json;
}

bool is_installed(const std::string& engine, const Studio& studio) {
  try {
    if (const auto kind = arena::known_engines().get(engine); kind->require_installed)
      kind->require_installed(studio.venue.stratagus);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// The scripted players, and the outside ones that the IDE was started with.
std::vector<std::string> offered_players(const Studio& studio) {
  auto names = opponents::player_names();
  std::ranges::copy_if(studio.venue.outside.allowed, std::back_inserter(names), arena::is_outside);
  return names;
}

Json installed_engines(const Studio& studio) {
  Json::Array engines;
  for (const auto& name : arena::known_engines().names()) {
    const auto kind = arena::known_engines().get(name);
    if (is_installed(name, studio))
      engines.push_back(Json::object(
          {{"name", name}, {"title", kind->title}, {"stock_ais", kind->can.stock_ais}}));
  }
  return engines;
}

Json describe(Studio& studio, const Request& /*request*/) {
  Json::Array traces;
  for (const auto& summary : studio.shelf.list()) traces.push_back(trace_json(summary, studio));
  Json::Array case_bases;
  for (const auto& name : studio.workspace.files(is_case_base))
    case_bases.push_back(case_base_json(name, studio));
  auto maps = wargus_files::bundled_maps();
  for (auto& name : studio.workspace.files(wargus_files::is_map)) maps.push_back(std::move(name));
  return Json::object(
      {{"folder", studio.workspace.folder().string()},
       {"started", studio.started},
       {"traces", std::move(traces)},
       {"replays", to_json(studio.workspace.files(traces::is_replay))},
       {"casebases", std::move(case_bases)},
       {"maps", to_json(maps)},
       {"wargus_maps", to_json(wargus_files::wargus_maps(studio.venue.stratagus.data))},
       {"players", to_json(offered_players(studio))},
       {"models", to_json(opponents::bundled_models())},
       {"engines", installed_engines(studio)},
       {"stratagus", is_installed(arena::real_engine, studio)}});
}

Json add_example(Studio& studio, const Request& /*request*/) {
  constexpr auto case_base = "example.db";
  std::vector<Path> copies;
  for (const auto& file : traces::find_games({support::bundled("data/demonstrations")})) {
    const auto& copy = copies.emplace_back(studio.workspace.path("examples" / file.filename()));
    if (!std::filesystem::exists(copy))
      support::replace_file(copy,
                            [&](const Path& draft) { std::filesystem::copy_file(file, draft); });
  }
  arena::learn_into(studio.workspace.path(case_base), copies, studio.rules,
                    *studio.venue.features());
  return Json::object({{"casebase", case_base}});
}

/// The case base as it comes, also if an earlier tour has mended it. That one goes to the trash.
Json add_tour(Studio& studio, const Request& /*request*/) {
  constexpr auto case_base = "tour.db";
  const auto source = support::bundled("data/tour.jalad");
  behaviors::Vocabulary words(studio.rules);
  const auto read = behaviors::parse_manuscript(support::read_text(source), source, words);
  const std::scoped_lock lock(studio.editing);
  const auto file = studio.workspace.path(case_base);
  auto json = Json::object({{"casebase", case_base}});
  if (std::filesystem::exists(file)) json.set("kept", studio.trash.remove(case_base));
  casebase::Store(file, casebase::Store::Access::create).put(read.library, read.comments);
  return json;
}

Json rules(Studio& studio, const Request& /*request*/) { return to_json(studio.rules.data()); }

Json stock_ais(Studio& studio, const Request& request) {
  auto venue = studio.venue;
  venue.engine = request.get<std::string>("engine", arena::real_engine);
  auto names = arena::Arena(studio.rules, venue).stock_ais();
  for (const auto& file : studio.workspace.files(is_ai_script)) {
    if (!names.empty() && file != reflexes::lua_beside(reflexes_file))
      names.push_back(stratagus_bridge::ScriptName{file}.player());
  }
  return Json::object({{"names", to_json(names)}});
}

Json words(Studio& studio, const Request& request) {
  const auto vocabulary = studio.vocabulary(request.get<std::string>("casebase", ""));
  Json::Array goals;
  for (const auto& entry : vocabulary.goals()) goals.push_back(goal_json(entry.second));
  Json::Array sensors;
  for (const auto& [name, sensor] : vocabulary.sensors()) {
    const std::array arguments{"", "units", "resource"};
    sensors.push_back(Json::object(
        {{"name", name}, {"argument", arguments.at(static_cast<std::size_t>(sensor.argument))}}));
  }
  Json::Array patterns;
  for (const auto& pattern : studio.usable_catalog(vocabulary).patterns)
    patterns.push_back(
        Json::object({{"name", pattern.name}, {"description", pattern.description}}));
  const auto failures = names(game::FailureKind{});
  const auto anchors = names(game::Anchor{});
  return Json::object({{"goals", std::move(goals)},
                       {"anchors", Json::Array(anchors.begin(), anchors.end())},
                       {"failures", Json::Array(failures.begin(), failures.end())},
                       {"sensors", std::move(sensors)},
                       {"patterns", std::move(patterns)},
                       {"units", to_json(behaviors::UnitClass::known(studio.rules))}});
}

wargus_files::MapFile map_in(const Studio& studio, const Request& request) {
  const auto file =
      wargus_files::find_map(studio.map(request.text("map")), studio.venue.stratagus.data);
  return wargus_files::read_map(file, studio.rules);
}

Json map(Studio& studio, const Request& request) {
  const auto file = map_in(studio, request);
  const auto usual = arena::slots_on(file.start, studio.rules, {0, 1});
  auto warnings = arena::remarks_on(file, studio.rules);
  for (auto& warning : warnings) warning = studio.workspace.shortened(warning);
  return traces::frame_line(file.start, nullptr, studio.rules)
      .set("slots", Json::Array{usual[0], usual[1]})
      .set("warnings", to_json(warnings));
}

Json terrain(Studio& studio, const Request& request) {
  return arena::terrain_report(map_in(studio, request).start, studio.rules);
}

/// Of the behaviors in a text, and of those that their own demonstration showed for their subgoals.
Json places(Studio& studio, const Request& request) {
  auto cases = studio.cases(request.text("casebase"));
  auto shown =
      behaviors::parse_library(request.text("text"), "the text", cases.vocabulary).behaviors;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const auto above = shown[i];
    for_each_step(above.body, [&](const behaviors::Step& step) {
      const auto* subgoal = std::get_if<behaviors::Subgoal>(&step.what);
      for (const auto& entry : cases.cases) {
        const auto known = [&](const behaviors::Behavior& one) {
          return one.name == entry.behavior.name;
        };
        if (subgoal != nullptr && entry.behavior.goal == subgoal->goal &&
            entry.behavior.shown_in(above.demonstration) &&
            std::none_of(shown.begin(), shown.end(), known))
          shown.push_back(without_episodes(entry.behavior));
      }
    });
  }
  const auto start = map_in(studio, request).start;
  return Json::object(
      {{"places",
        arena::places_report(
            shown, {start, studio.rules, request.number("slot", 0, game::neutral_slot - 1, 0)})}});
}

}  // namespace

Routes workspace_routes() {
  return {{"workspace", describe},
          {"workspace/example", add_example},
          {"workspace/tour", add_tour},
          {"rules", rules},
          {"stock-ais", stock_ais},
          {"words", words},
          {"map", map},
          {"map/terrain", terrain},
          {"map/places", places}};
}

}  // namespace jalad::ide
