#include "ide/route_parts.h"

namespace jalad::ide {
namespace {

using casebase::Store;
using support::InputError;

Json trash_trace(Studio& studio, const Request& request) {
  const auto name = request.text("trace");
  const std::scoped_lock lock(studio.editing);
  const auto modified = modified_at(studio.shelf.path(name));
  if (studio.games.find(name)) throw InputError("{} is still being played; stop it first", name);
  if (request.get("modified", modified) != modified)
    throw Conflict("{} has changed since it was listed; look at it again", name);
  return Json::object({{"kept", studio.trash.remove(name)}});
}

Json trash_case_base(Studio& studio, const Request& request) {
  const auto name = request.text("casebase");
  const std::scoped_lock lock(studio.editing);
  static_cast<void>(studio.workspace.existing(name, is_case_base, "case base"));
  const auto jobs = studio.jobs.list();
  for (const auto& job : jobs.array()) {
    if (const auto* used = job.find("casebase");
        used != nullptr && *used == name && job["state"] == "running")
      throw InputError("{} is in use; cancel \"{}\" first", name, job["title"].string());
  }
  return Json::object({{"kept", studio.trash.remove(name)}});
}

Json trash_behavior(Studio& studio, const Request& request) {
  const auto case_base = request.text("casebase");
  const auto name = request.text("name");
  const std::scoped_lock lock(studio.editing);
  auto store = studio.store(case_base);
  std::string kept;
  store.transaction([&] {
    require_version(store, name, request);
    const auto goals = store.snapshot(behaviors::Vocabulary(studio.rules)).goals;
    kept = studio.trash.place_for(case_base, name);
    Store bin(studio.workspace.path(kept), Store::Access::create);
    bin.put({goals});
    store.hand_over(name, bin);
  });
  return Json::object({{"kept", kept}});
}

Json list_trash(Studio& studio, const Request& /*request*/) {
  const std::scoped_lock lock(studio.editing);
  return Json::object({{"items", support::to_json(studio.trash.list())}});
}

Json restore_from_trash(Studio& studio, const Request& request) {
  const std::scoped_lock lock(studio.editing);
  const auto item = studio.trash.find(request.text("kept"));
  if (!item.behavior) return Json::object({{"name", studio.trash.restore(item)}});
  auto store = studio.store(item.name);
  Store bin(studio.workspace.path(item.kept), Store::Access::write);
  // The trash lets go of it only once the case base has it for certain.
  bin.transaction([&] {
    store.transaction([&] {
      bin.hand_over(*item.behavior, store);
      static_cast<void>(store.snapshot(behaviors::Vocabulary(studio.rules)));
    });
  });
  studio.trash.forget(item.kept);
  return Json::object({{"name", item.name}});
}

}  // namespace

Routes trash_routes() {
  return {{"traces/remove", trash_trace},
          {"casebases/remove", trash_case_base},
          {"behaviors/remove", trash_behavior},
          {"trash", list_trash},
          {"trash/restore", restore_from_trash}};
}

}  // namespace jalad::ide
