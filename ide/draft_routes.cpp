#include "ide/routes.h"

namespace jalad::ide {
namespace {

// A draft is an edit that is not yet saved. The browser keeps them too; these copies outlast it,
// and the server's port. Each has a `time`, and a `value` that is null once it is saved or dropped.

constexpr auto drafts_file = "drafts.json";

Json stored(const Studio& studio) {
  const auto file = studio.workspace.own(drafts_file);
  if (!std::filesystem::exists(file)) return Json::object();
  try {
    auto drafts = Json::read(file);
    for (const auto& entry : drafts.members()) static_cast<void>(entry.second["time"].number());
    return drafts;
  } catch (const support::InputError&) {
    // It must not keep the IDE from opening.
    studio.workspace.keep_copy(file.lexically_relative(studio.workspace.folder()));
    std::filesystem::remove(file);
    return Json::object();
  }
}

Json list_drafts(Studio& studio, const Request& /*request*/) {
  const std::scoped_lock lock(studio.editing);
  return stored(studio);
}

Json keep(Studio& studio, const Request& request) {
  const auto key = request.text("key");
  const auto time = request.get<std::int64_t>("time");
  const std::scoped_lock lock(studio.editing);
  auto drafts = stored(studio);
  const auto* known = drafts.find(key);
  if (known != nullptr && (*known)["time"].number() > static_cast<double>(time))
    return Json::object();
  drafts.set(key, Json::object({{"time", time}, {"value", request.get("value", Json())}}));
  support::write_file(studio.workspace.own(drafts_file), drafts.dump());
  return Json::object();
}

}  // namespace

Routes draft_routes() { return {{"drafts", list_drafts}, {"drafts/keep", keep}}; }

}  // namespace jalad::ide
