#include "ide/route_parts.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::to_json;

Json log(Studio& studio, const Request& request) {
  const auto name = request.text("trace");
  // The status first: a game that then has none has all its frames in the log.
  const auto live = studio.games.find(name);
  const auto status = live ? live->status() : Json();
  const auto slot = live ? live->confined_to() : std::nullopt;
  auto json =
      studio.recording(name, slot)
          ->log(request.number("from", 0, largest_number, 0), studio.rules, slot.has_value());
  json.set("live", status);
  if (slot) json.set("confined_to", *slot);
  return json;
}

Json origin(Studio& studio, const Request& request) {
  const auto found = Origin::read(studio.workspace, request.text("trace"), studio.rules);
  if (!found) return Json::object();
  auto json = Json::object({{"casebase", found->case_base}});
  auto changed = found->legs.back().restarted;
  if (found->legs.back().reflexes) changed.emplace_back("the reflexes");
  if (found->resumed_from)
    json.set("resumed_from", *found->resumed_from)
        .set("resumed_at", found->legs.back().from.count())
        .set("changed", to_json(changed));
  return json;
}

Json frames(Studio& studio, const Request& request) {
  constexpr int most_frames = 256;
  const auto sight = request.has("sight") ? std::optional(request.get<int>("sight")) : std::nullopt;
  return studio.recording(request.text("trace"), sight)
      ->frames(request.number("from", 0, largest_number), request.number("count", 1, most_frames),
               studio.rules, sight);
}

}  // namespace

Routes trace_routes() {
  return merged({trash_routes(),
                 replay_routes(),
                 report_routes(),
                 {{"traces/log", log}, {"traces/origin", origin}, {"traces/frames", frames}}});
}

}  // namespace jalad::ide
