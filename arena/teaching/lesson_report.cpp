#include "arena/teaching/lesson_report.h"

#include <algorithm>

#include "support/counted.h"
#include "support/fields.h"

namespace jalad::arena {

using support::Json;
using support::to_json;

int new_episodes(const Learned& learned) {
  return static_cast<int>(learned.lesson.library.behaviors.size() -
                          (learned.replaced ? learned.replaced->unchanged.size() : 0));
}

int new_behaviors(const Learned& learned) { return new_episodes(learned) - learned.merged; }

std::string ending_remark(const Learned& learned) {
  const auto& ending = learned.ending;
  if (!ending || !ending->result) return "the game broke off undecided";
  if (ending->abandoned.value_or(false)) return "the game was abandoned";
  if (ending->result == game::Result::win) return "";
  return ending->result == game::Result::loss ? "the game was lost" : "the game was drawn";
}

std::vector<std::string> remarks_on(const casebase::Revision& revision) {
  std::vector<std::string> lines;
  const auto list = [&](const char* heading, const std::vector<std::string>& names) {
    if (!names.empty()) lines.push_back(fmt::format("{}: {}", heading, support::join(names, ", ")));
  };
  if (!revision.unchanged.empty())
    lines.push_back(fmt::format("unchanged, with any edits and experience: {}",
                                support::counted(revision.unchanged.size(), "behavior")));
  list("added", revision.added);
  list("rewritten", revision.rewritten);
  list("removed", revision.removed);
  std::vector<std::string> survivors;
  survivors.reserve(revision.survivors.size());
  for (const auto& [behavior, now] : revision.survivors)
    survivors.push_back(now == behavior ? behavior : fmt::format("{} (now {})", behavior, now));
  list("kept for other games or an author", survivors);
  list("goals redefined", revision.redefined_goals);
  list("goals removed", revision.removed_goals);
  if (revision.lost_episodes > 0)
    lines.push_back(fmt::format("lost with those behaviors: {} from playing",
                                support::counted(revision.lost_episodes, "episode")));
  list("the game's episode cannot be told from experience, and stays, in", revision.episodes_left);
  return lines;
}

Json json_of(const casebase::Revision& revision) {
  return Json::object({{"demonstration", revision.demonstration},
                       {"unchanged", to_json(revision.unchanged)},
                       {"added", to_json(revision.added)},
                       {"rewritten", to_json(revision.rewritten)},
                       {"removed", to_json(revision.removed)},
                       {"survivors", to_json(revision.survivors)},
                       {"redefined_goals", to_json(revision.redefined_goals)},
                       {"removed_goals", to_json(revision.removed_goals)},
                       {"lost_edits", to_json(revision.lost_edits)},
                       {"lost_episodes", revision.lost_episodes},
                       {"episodes_left", to_json(revision.episodes_left)},
                       {"remarks", to_json(remarks_on(revision))}});
}

Json json_of(const Learned& learned) {
  auto json = Json::object({{"duplicate", learned.duplicate},
                            {"behaviors", new_behaviors(learned)},
                            {"merged", learned.merged},
                            {"replaced", learned.replaced.has_value()}});
  if (learned.error) return json.set("error", *learned.error);
  const auto ending = learned.ending.value_or(traces::Ending());
  json.set("result", to_json(ending.result)).set("abandoned", ending.abandoned.value_or(false));
  if (learned.exact) json.set("exact", *learned.exact);
  if (!learned.warnings.empty()) json.set("warnings", to_json(learned.warnings));
  if (learned.superseded_by) return json.set("superseded_by", learned.superseded_by->string());
  if (learned.replaced) json.set("revision", json_of(*learned.replaced));
  if (learned.plan)
    json.set("plan", to_json(*learned.plan).set("summary", learned.plan->summary()));
  Json::Array answers;
  for (const auto& answer : learned.lesson.notes.answers)
    answers.push_back(to_json(answer).set("remark", answer.remark()));
  return json.set("demonstration", learned.demonstration)
      .set("orders", learned.lesson.notes.orders)
      .set("kept", learned.lesson.notes.kept())
      .set("answers", std::move(answers))
      .set("confirms", to_json(learned.confirms));
}

Json::Array list_demonstrations(const casebase::Store& store, const casebase::Snapshot& cases) {
  Json::Array rows;
  for (const auto& record : store.demonstrations()) {
    const auto shown = std::count_if(
        cases.cases.begin(), cases.cases.end(),
        [&](const casebase::Case& entry) { return entry.behavior.shown_in(record.name); });
    rows.push_back(Json::object({{"name", record.name}, {"behaviors", shown}}));
  }
  return rows;
}

}  // namespace jalad::arena
