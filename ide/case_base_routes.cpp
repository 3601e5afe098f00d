#include "analysis/compiler/compiler.h"
#include "arena/teaching/lesson_report.h"
#include "arena/teaching/lessons.h"
#include "arena/teaching/readiness.h"
#include "casebase/authoring.h"
#include "casebase/salvage.h"
#include "ide/route_parts.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::to_json;

Json create(Studio& studio, const Request& request) {
  const auto name = request.text("casebase");
  const auto file = studio.workspace.path(name);
  if (!is_case_base(file)) throw InputError("a case base's name must end in .db");
  const std::scoped_lock lock(studio.editing);
  if (std::filesystem::exists(file))
    throw InputError("{} is there already; choose another name", name);
  const auto from = request.get<std::string>("copy_of", "");
  const auto library = from.empty() ? behaviors::Library() : studio.cases(from).library();
  const auto comments = from.empty() ? behaviors::Comments() : studio.store(from).comments();
  casebase::Store(file, casebase::Store::Access::create).put(library, comments);
  return Json::object();
}

Json fill(Studio& studio, const Request& request) {
  const auto name = request.text("casebase");
  const auto offered = arena::offers(
      studio.cases(name), arena::demonstrated_cases(studio.rules, *studio.venue.features()));
  studio.store(name).put(offered);
  return Json::object({{"added", offered.behaviors.size()}});
}

Json list_demonstrations(Studio& studio, const Request& request) {
  const auto name = request.text("casebase");
  return Json::object(
      {{"demonstrations", arena::list_demonstrations(studio.store(name), studio.cases(name))}});
}

Json forget_demonstration(Studio& studio, const Request& request) {
  auto store = studio.store(request.text("casebase"));
  return arena::json_of(
      casebase::forget(store, request.text("name"), behaviors::Vocabulary(studio.rules)));
}

Json export_case_base(Studio& studio, const Request& request) {
  const auto name = request.text("casebase");
  return Json::object(
      {{"text", to_text(studio.cases(name).library(), studio.store(name).comments())}});
}

Json compile_case_base(Studio& studio, const Request& request) {
  const auto& config = studio.venue.config;
  const auto script = compiler::compile(studio.cases(request.text("casebase")),
                                        {request.get<std::string>("plan", ""), request.text("name"),
                                         config.planner.execution, config.tactics});
  return Json::object(
      {{"text", script.text}, {"plans", script.plans()}, {"left_out", to_json(script.left_out)}});
}

/// If the text would take something away, this only says what, unless it is `confirmed`. The case
/// base as it was then goes to the trash.
Json import_into_case_base(Studio& studio, const Request& request) {
  const auto name = request.text("casebase");
  const auto source = request.text("name");
  const auto text = support::normalize_text(bytes_in(request.text("data")));
  const std::scoped_lock lock(studio.editing);
  auto words = studio.vocabulary(name);
  make_room_for(text, source, words);
  const auto read = behaviors::parse_manuscript(text, source, words);
  auto store = studio.store(name);
  const auto displaced = casebase::displaced_by(read, store, studio.rules);
  auto json = Json::object(
      {{"reworded", to_json(displaced.reworded)}, {"remarks", to_json(displaced.remarks)}});
  if (!displaced.reworded.empty() || !displaced.remarks.empty()) {
    if (!request.get("confirmed", false)) return json;
    studio.workspace.keep_copy(name);
  }
  json.set("goals", read.library.goals.size());
  return json.set("changed", casebase::import_text(read, store, studio.rules));
}

Json salvage_case_base(Studio& studio, const Request& request) {
  const auto name = request.text("casebase");
  const auto damaged = studio.workspace.existing(name, is_case_base, "case base");
  const std::scoped_lock lock(studio.editing);
  const auto saved =
      studio.workspace.free_name(Path(name).replace_extension().string() + "-salvaged.db");
  return to_json(casebase::salvage(damaged, studio.workspace.path(saved),
                                   behaviors::Vocabulary(studio.rules)))
      .set("casebase", saved);
}

}  // namespace

Routes case_base_routes() {
  return {{"casebases/create", create},
          {"casebases/fill", fill},
          {"casebases/export", export_case_base},
          {"casebases/compile", compile_case_base},
          {"casebases/import", import_into_case_base},
          {"casebases/salvage", salvage_case_base},
          {"demonstrations", list_demonstrations},
          {"demonstrations/forget", forget_demonstration}};
}

}  // namespace jalad::ide
