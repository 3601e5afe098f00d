#include "arena/training/training_report.h"
#include "ide/game_requests.h"
#include "ide/routes.h"

namespace jalad::ide {
namespace {

/// A plot in the page has no room for more of a line.
constexpr std::size_t most_points = 60;

Json curves_of(const training::TrainingProgress& progress) {
  Json::Array curves;
  for (const auto& line : progress.scores) {
    const auto scores = training::smoothed(line);
    const auto count = std::min(most_points, scores.size());
    Json::Array points;
    for (std::size_t i = 1; i <= count; ++i) {
      const auto batches = i * scores.size() / count;
      points.emplace_back(Json::Array{batches * training::Search::batch_size, scores[batches - 1]});
    }
    curves.emplace_back(std::move(points));
  }
  return curves;
}

/// Without each line's changes and scores, which are many.
Json summary_of(const training::TrainingReport& report) {
  auto members = report.json.members();
  std::erase_if(members, [](const Json::Member& member) { return member.first == "lines"; });
  return members;
}

training::Regimen regimen_in(const Studio& studio, const Request& request) {
  using Names = std::vector<std::string>;
  training::Regimen regimen{.seed = seed_in(request), .from = request.get("from", Names())};
  regimen.budget = request.number("budget", training::Regimen::least_budget,
                                  training::Regimen::most_budget, regimen.budget);
  for (const auto& name : request.get("maps", Names())) regimen.maps.push_back(studio.map(name));
  for (const auto& name : request.get("opponents", Names()))
    regimen.opponents.push_back(studio.opponent(name));
  if (request.has("difficulty"))
    regimen.difficulty = request.number("difficulty", 0, game::highest_difficulty);
  if (request.has("likeness")) regimen.likeness = request.get<double>("likeness");
  return regimen;
}

Json start_training(Studio& studio, const Request& request) {
  const auto case_base = request.text("casebase");
  auto venue = venue_for(studio, request);
  venue.case_base = studio.workspace.existing(case_base, is_case_base, "case base");
  const auto regimen = regimen_in(studio, request);
  regimen.check();
  std::vector<Path> patterns{studio.workspace.path(patterns_file)};
  if (!std::filesystem::exists(patterns[0])) patterns.clear();

  const std::scoped_lock lock(studio.editing);
  const Json title = "Training of " + case_base;
  const auto jobs = studio.jobs.list();
  if (std::ranges::any_of(jobs.array(), [&](const Json& job) {
        return job["title"] == title && job["state"] == "running";
      }))
    throw support::InputError("{} is being trained already", case_base);
  const auto work = [&studio, venue, regimen, patterns](const Jobs::Handle& job) mutable {
    venue.stop = job.stop;
    training::Training course(studio.rules, venue, regimen, patterns, diagnosis::Unfit::left_out);
    // The same request finds the same folder, and so goes on after a cancel or a restart.
    training::TrainingRun running{
        studio.threads, studio.workspace.own("training") / course.folder_for({}).filename()};
    running.on_progress = [&](const training::TrainingProgress& now) {
      job.report(
          Json::object({{"done", now.games}, {"stage", now.stage}, {"curves", curves_of(now)}}));
    };
    const auto result = course.run(running);
    const training::TrainingReport report(result, regimen);
    report.write(running.out);
    course.store(result);
    job.report(Json::object({{"training", summary_of(report)}}));
  };
  const auto about = Json::object({{"kind", "training"},
                                   {"title", title},
                                   {"casebase", case_base},
                                   {"done", 0},
                                   {"total", regimen.budget}});
  return Json::object({{"job", studio.jobs.start(about, work)}});
}

}  // namespace

Routes training_routes() { return {{"training/start", start_training}}; }

}  // namespace jalad::ide
