// The HTML reports, as `export` writes them.

#include "analysis/exports/game_report.h"
#include "analysis/exports/html_page.h"
#include "arena/reports/run_report.h"
#include "ide/route_parts.h"

namespace jalad::ide {
namespace {

Json report_game(Studio& studio, const Request& request) {
  const exports::HtmlPage page;
  const auto trace = request.text("trace");
  const auto game = studio.recording(trace);
  const auto words = studio.vocabulary("", game.get());
  const auto catalog = studio.usable_catalog(words);
  exports::GameDigest digest(catalog, words);
  game->replay(digest);
  auto figures = exports::game_report(digest);
  if (const auto origin = Origin::find(studio.workspace, trace))
    figures.set("casebase", Origin::case_base_in(*origin));
  return Json::object(
      {{"html", page.of(std::move(figures), reports::name_of_path(trace), studio.rules)}});
}

Json report_run(Studio& studio, const Request& request) {
  const exports::HtmlPage page;
  const auto folder = request.text("folder");
  const auto words = studio.vocabulary("");
  const auto catalog = studio.usable_catalog(words);
  reports::RunReport report(catalog, words);
  report.add_run(folder, within(studio.workspace));
  return Json::object({{"html", page.of(report.finish(studio.threads),
                                        reports::name_of_path(folder), studio.rules)}});
}

}  // namespace

Routes report_routes() { return {{"reports/game", report_game}, {"reports/run", report_run}}; }

}  // namespace jalad::ide
