#include "game/clock.h"
#include "ide/game_requests.h"
#include "ide/routes.h"
#include "learning/marks.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/file_names.h"
#include "traces/lines.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::to_json;

constexpr int fastest_percent = 100'000;

std::string stem_of(const std::string& name) { return support::uncompressed(name).stem(); }

/// `player` has the first seat.
arena::Fixture fixture_for(const Studio& studio, const Request& request,
                           const std::string& player) {
  arena::Fixture fixture{.map = studio.map(request.text("map")),
                         .player = player,
                         .seed = seed_in(request),
                         .max_cycles = length_in(request),
                         .resources = resources_in(request),
                         .exact_slots = request.has("slots"),
                         .fog = request.get("fog", false)};
  if (auto lineup = lineup_in(request, player)) {
    fixture.seat(std::move(*lineup));
  } else {
    const auto slots = request.get<std::vector<int>>("slots", {0, 1});
    if (slots.size() != 2) throw InputError("\"slots\" must be two numbers, such as [0, 1]");
    fixture.slots = {slots[0], slots[1]};
    fixture.opponent = request.text("opponent");
  }
  fixture.opponent = studio.opponent(fixture.opponent);
  for (auto& other : fixture.others) other.player = studio.lasting_player(other.player);
  return fixture;
}

/// For a title, as the request names them.
std::string enemies_in(const Request& request, const std::string& player) {
  const auto lineup = lineup_in(request, player);
  return lineup ? lineup->enemies() : request.text("opponent");
}

std::shared_ptr<LiveGame> paced(const Request& request, int usual_percent) {
  return std::make_shared<LiveGame>(Pace::Setting{
      request.get("paused", false), request.number("speed", 0, fastest_percent, usual_percent)});
}

/// Starts a game of the agent, whose knowledge is in the fixture.
Json watch(Studio& studio, const Request& request, LiveGames::Start start, Origin origin) {
  const auto& words = origin.legs.back().cases.vocabulary;
  start.game = paced(request, 0);
  start.game->paced_from = origin.legs.back().from;
  start.game->breakpoints = std::make_unique<Breakpoints>(words, studio.usable_catalog(words));
  start.game->breakpoints->set(request.get<std::vector<Breakpoint>>("breakpoints", {}));
  start.about.set("kind", "game");
  start.on_begin = [&studio, kept = std::move(origin)](const std::string& trace) {
    kept.write(studio.workspace, trace);
  };
  return Json::object({{"trace", studio.games.start(std::move(start), studio.jobs)}});
}

Json start_game(Studio& studio, const Request& request) {
  const auto case_base = request.text("casebase");
  Origin origin{.case_base = case_base, .legs = {{{}, studio.cases(case_base)}}};
  const auto arena = std::make_shared<arena::Arena>(studio.rules, venue_for(studio, request));
  auto fixture = fixture_for(studio, request, arena::agent_name);
  fixture.knowledge = arena->prepare(origin.legs[0].cases);
  if (const auto known = arena->knowledge(fixture.opponent)) origin.opponent = known->cases;
  const auto map = wargus_files::map_name(fixture.map);
  const auto title =
      fmt::format("{} on {} against {}", case_base, map, enemies_in(request, fixture.player));
  return watch(studio, request,
               {.name = stem_of(case_base) + "-on-" + map,
                .about = Json::object({{"title", title}}),
                .arena = arena,
                .fixture = std::move(fixture)},
               std::move(origin));
}

bool has_own_reflexes(const Studio& studio) {
  return std::filesystem::exists(studio.workspace.path(reflexes_file)) ||
         std::filesystem::exists(studio.workspace.path(reflexes::lua_beside(reflexes_file)));
}

Json resume_game(Studio& studio, const Request& request) {
  const auto trace = request.text("trace");
  const auto case_base = request.text("casebase");
  auto played = studio.played(trace, case_base);
  const auto retake = std::make_shared<arena::Retake>(
      played, game::Cycle(request.number("cycle", 0, largest_number)), studio.rules, studio.venue);
  arena::Leg leg{retake->from(), studio.cases(case_base)};
  leg.restarted = arena::changed_behaviors(retake->cases(), leg.cases);

  auto fixture = retake->fixture();
  fixture.branches.back().knowledge = retake->arena().prepare(leg.cases);
  fixture.branches.back().restarted = leg.restarted;
  if (studio.reflex_config() != retake->reflexes() && has_own_reflexes(studio))
    fixture.branches.back().reflexes = leg.reflexes = studio.reflex_config();
  fixture.note = fmt::format("From cycle {} of {} on, it was played with {} as it then stood.",
                             leg.from.count(), trace, case_base);
  const auto title = fmt::format("{} from {}", stem_of(trace), game::clock_text(leg.from));
  std::erase_if(played.legs, [&](const arena::Leg& old) { return old.from > leg.from; });
  played.legs.push_back(std::move(leg));
  return watch(studio, request,
               {.name = stem_of(trace).substr(0, stem_of(trace).find("-resumed")) + "-resumed",
                .about = Json::object({{"title", title}}),
                .arena = {retake, &retake->arena()},
                .fixture = std::move(fixture)},
               {case_base, trace, std::move(played.legs), std::move(played.opponent)});
}

Json demonstrate(Studio& studio, const Request& request) {
  auto fixture = fixture_for(studio, request, arena::human_name);
  fixture.note = "Played in the IDE.";
  const auto map = wargus_files::map_name(fixture.map);
  const auto name = request.get<std::string>("name", "");
  const auto title = fmt::format("You on {} against {}", map, enemies_in(request, fixture.player));
  return Json::object(
      {{"trace",
        studio.games.start(
            {name.empty() ? "shown-on-" + map : name,
             Json::object({{"kind", "demonstration"}, {"title", title}}), paced(request, 100),
             std::make_shared<arena::Arena>(studio.rules,
                                            with_order_limit(studio.present_venue(), request)),
             std::move(fixture),
             [&studio](const std::string& trace) { Origin::remove(studio.workspace, trace); }},
            studio.jobs)}});
}

std::shared_ptr<LiveGame> live_game(const Studio& studio, const Request& request) {
  if (auto live = studio.games.find(request.text("trace"))) return live;
  throw InputError("that game is over");
}

std::shared_ptr<Desk> desk_of(const Studio& studio, const Request& request) {
  if (auto desk = live_game(studio, request)->desk) return desk;
  throw InputError("the agent plays that game");
}

Json control(Studio& studio, const Request& request) {
  const auto live = live_game(studio, request);
  if (request.has("breakpoints") && live->breakpoints)
    live->breakpoints->set(request.get<std::vector<Breakpoint>>("breakpoints"));
  if (request.has("speed")) live->pace.set_speed(request.number("speed", 0, fastest_percent));
  if (request.has("paused")) live->pace.pause(request.get<bool>("paused"));
  if (request.get("step", false)) live->pace.step();
  return live->status();
}

/// What has been saved since a game of the agent began, and so plays no part in it.
Json unplayed_edits(Studio& studio, const Request& request) {
  const auto trace = request.text("trace");
  const auto origin = Origin::read(studio.workspace, trace, studio.rules);
  const auto live = studio.games.find(trace);
  if (!origin || !live) return Json::object({{"edited", Json::Array()}});
  const auto& played = origin->legs.back().cases;
  const auto present = studio.cases(origin->case_base);
  std::set<std::string> edited;
  for (const auto& names :
       {arena::changed_behaviors(played, present), arena::changed_behaviors(present, played)})
    edited.insert(names.begin(), names.end());
  for (const auto& goal : present.goals) {
    if (!game::contains(played.goals, goal)) edited.insert("the goal " + goal.name);
  }
  auto playing = live->recording.read([](const traces::Trace& read) {
    return support::from_json<reflexes::ReflexConfig>(read.header.config.value()["reflexes"]);
  });
  for (const auto& leg : origin->legs) playing = leg.reflexes.value_or(playing);
  if (has_own_reflexes(studio) && playing != studio.reflex_config()) edited.insert("the reflexes");
  return Json::object(
      {{"casebase", origin->case_base}, {"edited", Json::Array(edited.begin(), edited.end())}});
}

Json look(Studio& studio, const Request& request) {
  const auto live = studio.games.find(request.text("trace"));
  if (!live || !live->desk) return Json::object({{"live", Json()}});
  auto json = live->desk->look(game::Cycle(request.number("seen", 0, largest_number, 0)));
  json.set("live", live->status());
  json.set("players", live->recording.read([](const traces::Trace& trace) {
    return to_json(trace.header.players);
  }));
  return json;
}

Json order(Studio& studio, const Request& request) {
  auto line = Json::Object(request.get<Json>("order").members());
  line.emplace(line.begin(), "t", traces::OrderGiven::tag);
  const auto given = std::get<traces::OrderGiven>(traces::read_event(line, studio.rules));
  desk_of(studio, request)->give(given.command.order);
  return Json::object();
}

Json mark(Studio& studio, const Request& request) {
  traces::Mark given{request.text("text")};
  std::optional<behaviors::Goal> own;
  if (request.get("note", false)) {
    given.note = true;
  } else {
    auto words = studio.vocabulary("");
    const auto name = given.text.substr(0, given.text.find_first_of(" (,"));
    for (const auto& goal : words.goals().contains(name)
                                ? std::vector<behaviors::Goal>()
                                : studio.own_goals(request.get<std::string>("casebase", ""))) {
      words.add(goal);
      if (goal.name == name || goal.name == support::lowercase(name)) own = goal;
    }
    learning::check_mark(given.text, words);
  }
  desk_of(studio, request)->mark(std::move(given), own);
  return Json::object();
}

}  // namespace

Routes game_routes() {
  return {{"games/start", start_game},
          {"games/resume", resume_game},
          {"games/demonstrate", demonstrate},
          {"games/control", control},
          {"games/edits", unplayed_edits},
          {"games/look", look},
          {"games/order", order},
          {"games/mark", mark}};
}

}  // namespace jalad::ide
