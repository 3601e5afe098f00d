#include "planexec/reflexes/config.h"

#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/print.h"
#include "planexec/reflexes/remarks.h"
#include "support/installation.h"
#include "support/text.h"

namespace jalad::reflexes {
namespace {

Plan playing(const ReflexConfig& config) {
  return config.enabled ? parse_plan(config.plan, "the reflexes") : Plan();
}

}  // namespace

const std::string& bundled_plan() {
  static const auto text = support::read_text(support::bundled("data/reflexes.lap"));
  return text;
}

void ReflexConfig::read(const support::Path& file) {
  plan = support::read_text(file, support::largest_small_file);
  lua.clear();
  for (const auto& beside : {lua_beside(file).replace_extension(".LUA"), lua_beside(file)}) {
    if (std::filesystem::exists(beside))
      lua = support::read_text(beside, support::largest_small_file);
  }
}

std::string ReflexConfig::wording() const { return to_text(playing(*this)); }

std::optional<ReflexConfig> ReflexConfig::with_drive(const std::string& drive) const {
  auto changed = playing(*this);
  auto& drives = (changed.collection ? *changed.collection : changed.collection.emplace()).drives;
  auto added = parse_drive(drive, "the drive");
  auto elements = flattened(drives);
  for (const auto& competence : changed.competences) {
    for (const auto* element : flattened(competence.elements)) elements.push_back(element);
  }
  for (const auto* element : elements) {
    if (support::lowercase(element->action.text) == support::lowercase(added.action.text))
      return std::nullopt;
  }
  for (const auto& adoption : changed.adoptions) {
    if (support::lowercase(adoption.action.text) == support::lowercase(added.action.text))
      return std::nullopt;
  }
  drives.insert(drives.begin(), {std::move(added)});
  return ReflexConfig{true, cycles,
                      enabled ? with_remarks(to_text(changed), plan) : to_text(changed), lua};
}

std::optional<ReflexConfig> ReflexConfig::without_drive(const std::string& drive) const {
  auto changed = playing(*this);
  if (!changed.collection) return std::nullopt;
  const auto gone = parse_drive(drive, "the drive");
  std::size_t removed = 0;
  for (auto& level : changed.collection->drives) removed += std::erase(level, gone);
  if (removed == 0) return std::nullopt;
  std::erase(changed.collection->drives, std::vector<Element>());
  return ReflexConfig{true, cycles, with_remarks(to_text(changed), plan), lua};
}

}  // namespace jalad::reflexes
