#include "arena/experiments/league.h"
#include "arena/experiments/results.h"
#include "ide/game_requests.h"
#include "ide/route_parts.h"

namespace jalad::ide {

namespace {

using support::to_json;

std::string new_folder(const Workspace& workspace, const std::string& stem) {
  for (int number = 1;; ++number) {
    auto name = fmt::format("tournaments/{}-{}", stem, number);
    if (std::filesystem::create_directories(workspace.path(name))) return name;
  }
}

/// All but who plays.
arena::Experiment experiment_for(const Studio& studio, const Request& request,
                                 const arena::Venue& venue, const std::string& case_base) {
  arena::Experiment experiment{.engine = venue.engine,
                               .games = request.get("games", 1),
                               .seed = seed_in(request),
                               .max_cycles = length_in(request),
                               .configurations = {{.name = case_base.empty() ? "league" : case_base,

                                                   .config = to_json(venue.config)}},
                               .resources = resources_in(request)};
  if (!studio.rules_file.empty()) experiment.rules = studio.rules_file;
  for (const auto& name : request.get<std::vector<std::string>>("maps"))
    experiment.maps.push_back(studio.map(name));
  if (request.get("fog", false)) experiment.fog = true;
  if (!case_base.empty()) experiment.configurations[0].case_base = studio.workspace.path(case_base);
  return experiment;
}

std::vector<std::string> players_in(const Studio& studio, const Request& request, const char* key) {
  auto players = request.get<std::vector<std::string>>(key);
  for (auto& name : players) name = studio.opponent(name);
  return players;
}

/// In a tournament, an agent that names no case base has the tournament's.
std::vector<std::string> seats_of(const arena::Lineup& lineup, const Studio& studio,
                                  const std::string& case_base) {
  const auto twin = std::string(arena::case_base_prefix) + case_base;
  std::vector<std::string> seats;
  for (const auto& [slot, player] : lineup.seats) {
    const auto& named = player == arena::agent_name ? twin : player;
    seats.push_back(
        fmt::format("{}={}", slot, seats.empty() ? player : studio.lasting_player(named)));
  }
  return seats;
}

Json start_tournament(Studio& studio, const Request& request) {
  const auto case_base = request.text("casebase");
  const Origin origin{.case_base = case_base, .legs = {{{}, studio.cases(case_base)}}};
  auto venue = venue_for(studio, request);
  auto experiment = experiment_for(studio, request, venue, case_base);
  if (const auto lineup = lineup_in(request, arena::agent_name)) {
    experiment.seats = seats_of(*lineup, studio, case_base);
    if (request.has("teams")) experiment.teams = request.text("teams");
  } else {
    experiment.opponents = players_in(studio, request, "opponents");
  }
  experiment.check();

  const auto folder = new_folder(studio.workspace, Path(case_base).stem());
  origin.write(studio.workspace, folder);
  const auto about = Json::object({{"kind", "tournament"},
                                   {"title", "Tournament of " + case_base},
                                   {"casebase", case_base},
                                   {"folder", folder},
                                   {"done", 0},
                                   {"total", experiment.schedule().size()}});
  const auto work = [experiment, venue, threads = studio.threads,
                     out = studio.workspace.path(folder)](const Jobs::Handle& job) mutable {
    venue.stop = job.stop;
    arena::Rows so_far;
    arena::Running running{threads, out, arena::KeptTraces::all};
    running.on_row = [&](const arena::Pairing& /*game*/, const arena::Row& row, int done,
                         int /*total*/) {
      so_far[row.game] = row;
      job.report(Json::object(
          {{"done", done},
           {"standings", reports::standings_of(arena::summarize(experiment, so_far).json)}}));
    };
    const auto rows = arena::Tournament({.experiment = experiment}, venue).run(running);
    arena::summarize(experiment, rows).write(out);
  };
  return Json::object({{"job", studio.jobs.start(about, work)}});
}

Json start_league(Studio& studio, const Request& request) {
  auto venue = venue_for(studio, request);
  auto games = experiment_for(studio, request, venue, "");
  games.opponents = players_in(studio, request, "players");
  arena::League league(std::move(games));
  const auto folder = new_folder(studio.workspace, "league");
  const auto players = request.get<std::vector<std::string>>("players");
  for (std::size_t i = 0; i + 1 < players.size(); ++i) {
    if (!players[i].starts_with(arena::case_base_prefix)) continue;
    const auto case_base = players[i].substr(arena::case_base_prefix.size());
    Origin{.case_base = case_base, .legs = {{{}, studio.cases(case_base)}}}.write(
        studio.workspace, arena::League::round_folder(folder, i));
  }
  const auto about = Json::object({{"kind", "league"},
                                   {"title", "League"},
                                   {"folder", folder},
                                   {"done", 0},
                                   {"total", league.total()}});
  const auto work = [league, venue,
                     running =
                         arena::Running{studio.threads, studio.workspace.path(folder),
                                        arena::KeptTraces::all}](const Jobs::Handle& job) mutable {
    venue.stop = job.stop;
    league.run(venue, running, [&](int done) {
      job.report(Json::object({{"done", done}, {"league", league.standings()}}));
    });
  };
  return Json::object({{"job", studio.jobs.start(about, work)}});
}

}  // namespace

Routes tournament_routes() {
  return merged(
      {run_routes(), {{"tournaments/start", start_tournament}, {"leagues/start", start_league}}});
}

}  // namespace jalad::ide
