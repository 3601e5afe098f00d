#include "stratagus_bridge/settings.h"

#include <set>

#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/files/replay_log.h"
#include "support/error.h"
#include "support/fields.h"

namespace jalad::stratagus_bridge {

using wargus_files::lua_string;

std::string observer_settings(const game::Rules& rules, const std::vector<int>& slots) {
  std::set<game::TypeId> makers;
  for (const auto id : rules.all()) makers.insert(rules.makers(id).begin(), rules.makers(id).end());
  std::string kinds;
  std::string upgrades;
  std::string products;
  std::string casters;
  std::string sappers;
  for (const auto& type : rules.data().types) {
    const auto name = lua_string(type.name);
    const bool acts = type.weapon || makers.contains(rules.id(type.name));
    if (rules.has(rules.id(type.name), game::Trait::has_mana)) casters += "[" + name + "] = true,";
    for (const auto& spell : type.spells) {
      const auto* magic = rules.magic(spell.name);
      if (magic != nullptr && magic->working == game::Working::demolish)
        sappers += "[" + name + "] = true,";
    }
    const char* kind = type.is_oil_patch()     ? "patch"
                       : type.gives            ? "source"
                       : type.is_building()    ? (acts ? "producer" : "building")
                       : type.harvests.empty() ? "unit"
                                               : "worker";
    if (type.made_with) products += name + ",";
    if (type.kind == game::Kind::upgrade) {
      upgrades += name + ",";
    } else {
      kinds += fmt::format("[{}] = \"{}\",", name, kind);
    }
  }
  std::string numbers;
  for (const int slot : slots) numbers += fmt::format("{},", slot);
  return fmt::format(
      "stride = {}, slots = {{{}}}, everyone = {}, kinds = {{{}}}, upgrades = {{{}}}, products = "
      "{{{}}}, casters = {{{}}}, sappers = {{{}}}",
      game::beat.count(), numbers, slots.size() == 1, kinds, upgrades, products, casters, sappers);
}

std::string map_path(const Installation& installation, const support::Path& map) {
  // Only the engine would read the map's files. Reading them here makes them the command's inputs.
  try {
    wargus_files::map_hash(map);
  } catch (const support::OutputError&) {
    throw;
  } catch (const support::InputError&) {
    // The engine may make more of this map than Jalad does.
  }
  const auto inside = std::filesystem::weakly_canonical(map).lexically_relative(
      std::filesystem::weakly_canonical(installation.data));
  auto path = inside.empty() || *inside.begin() == ".." ? map : inside;
  if (wargus_files::is_pud(map)) path.replace_filename(wargus_files::map_name(map) + ".smp");
  return path;
}

}  // namespace jalad::stratagus_bridge
