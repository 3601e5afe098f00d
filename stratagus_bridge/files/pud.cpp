// A .pud file is a list of sections, each a name of four letters, a length of four bytes and the
// data. Numbers have their low byte first. Wargus's doc/pud-specs.txt describes the sections.

#include "stratagus_bridge/files/pud.h"

#include <array>
#include <map>

#include "game/basics.h"
#include "support/error.h"

namespace jalad::wargus_files {
namespace {

using support::InputError;

constexpr std::size_t pud_slots = 16;
constexpr std::size_t section_head = 8;
constexpr std::size_t unit_record = 8;
constexpr int resource_step = 2500;
constexpr int wall_strength = 40;

// clang-format off
/// Wargus's names, without "unit-", by Warcraft II's numbers. The empty ones are unused.
constexpr std::array<std::string_view, 105> pud_units{
    /* 0x00 */ "footman", "grunt", "peasant", "peon", "ballista", "catapult", "knight", "ogre",
    /* 0x08 */ "archer", "axethrower", "mage", "death-knight", "paladin", "ogre-mage", "dwarves",
               "goblin-sappers",
    /* 0x10 */ "attack-peasant", "attack-peon", "ranger", "berserker", "female-hero", "evil-knight",
               "flying-angel", "fad-man",
    /* 0x18 */ "white-mage", "beast-cry", "human-oil-tanker", "orc-oil-tanker", "human-transport",
               "orc-transport", "human-destroyer", "orc-destroyer",
    /* 0x20 */ "battleship", "ogre-juggernaught", "", "fire-breeze", "", "", "human-submarine",
               "orc-submarine",
    /* 0x28 */ "balloon", "zeppelin", "gryphon-rider", "dragon", "knight-rider", "eye-of-vision",
               "arthor-literios", "quick-blade",
    /* 0x30 */ "", "double-head", "wise-man", "ice-bringer", "man-of-light", "sharp-axe", "",
               "skeleton",
    /* 0x38 */ "daemon", "critter", "farm", "pig-farm", "human-barracks", "orc-barracks", "church",
               "altar-of-storms",
    /* 0x40 */ "human-watch-tower", "orc-watch-tower", "stables", "ogre-mound", "inventor",
               "alchemist", "gryphon-aviary", "dragon-roost",
    /* 0x48 */ "human-shipyard", "orc-shipyard", "town-hall", "great-hall", "elven-lumber-mill",
               "troll-lumber-mill", "human-foundry", "orc-foundry",
    /* 0x50 */ "mage-tower", "temple-of-the-damned", "human-blacksmith", "orc-blacksmith",
               "human-refinery", "orc-refinery", "human-oil-platform", "orc-oil-platform",
    /* 0x58 */ "keep", "stronghold", "castle", "fortress", "gold-mine", "oil-patch",
               "human-start-location", "orc-start-location",
    /* 0x60 */ "human-guard-tower", "orc-guard-tower", "human-cannon-tower", "orc-cannon-tower",
               "circle-of-power", "dark-portal", "runestone", "human-wall",
    /* 0x68 */ "orc-wall"};
// clang-format on

int byte_at(std::string_view data, std::size_t place) {
  return static_cast<unsigned char>(data.at(place));
}

int word_at(std::string_view data, std::size_t place) {
  return byte_at(data, place) | byte_at(data, place + 1) << 8;
}

class Sections {
 public:
  explicit Sections(std::string_view bytes) {
    if (!bytes.starts_with("TYPE") || bytes.find("WAR2 MAP") != section_head)
      throw InputError("not a map of Warcraft II; a .pud file begins with \"WAR2 MAP\"");
    while (bytes.size() >= section_head) {
      const auto name = bytes.substr(0, 4);
      const auto size = static_cast<std::size_t>(word_at(bytes, 4)) |
                        static_cast<std::size_t>(word_at(bytes, 6)) << 16;
      bytes.remove_prefix(section_head);
      if (size > bytes.size()) {
        // Editors and file transfers leave padding after the last section.
        if (find("UNIT") != nullptr) return;
        throw InputError("the file is cut short");
      }
      all_[name] = bytes.substr(0, size);
      bytes.remove_prefix(size);
    }
  }

  [[nodiscard]] const std::string_view* find(std::string_view name) const {
    const auto found = all_.find(name);
    return found != all_.end() ? &found->second : nullptr;
  }

  [[nodiscard]] std::string_view require(std::string_view name, std::size_t least) const {
    const auto* data = find(name);
    if (data == nullptr)
      throw InputError("it has no section '{}'; the file may be cut short", name);
    if (data->size() < least)
      throw InputError("its section '{}' has {} bytes, not {}", name, data->size(), least);
    return *data;
  }

 private:
  std::map<std::string_view, std::string_view> all_;
};

std::string_view owner_kind(int number) {
  switch (number) {
    case 2: return "neutral";
    case 3: return "nobody";
    case 5: return "person";
    case 6: return "rescue-passive";
    case 7: return "rescue-active";
    default: return "computer";
  }
}

struct PudUnit {
  game::Tile tile;
  std::string_view name;
  int owner = 0;
  int amount = 0;

  [[nodiscard]] bool marks_a_start() const { return name.ends_with("start-location"); }
  [[nodiscard]] bool holds_a_resource() const {
    return name == "gold-mine" || name == "oil-patch" || name.ends_with("oil-platform");
  }
};

std::vector<PudUnit> pud_units_in(const Sections& sections) {
  const auto data = sections.require("UNIT", 0);
  std::vector<PudUnit> units;
  for (std::size_t at = 0; at + unit_record <= data.size(); at += unit_record) {
    const auto number = static_cast<std::size_t>(byte_at(data, at + 4));
    const PudUnit unit{{word_at(data, at), word_at(data, at + 2)},
                       number < pud_units.size() ? pud_units[number] : "",
                       byte_at(data, at + 5),
                       word_at(data, at + 6) * resource_step};
    if (unit.owner > game::neutral_slot)
      throw InputError("unit {} belongs to player {}", at / unit_record + 1, unit.owner);
    if (!unit.name.empty()) units.push_back(unit);
  }
  return units;
}

std::string players_as_lua(const Sections& sections, const std::vector<PudUnit>& units) {
  std::string lua;
  for (int slot = 0; slot < game::neutral_slot; ++slot) {
    if (owner_kind(byte_at(sections.require("OWNR", pud_slots), slot)) == "nobody") continue;
    game::Tile start;
    for (const auto& unit : units) {
      if (unit.owner == slot && unit.marks_a_start()) start = unit.tile;
    }
    lua += fmt::format("SetStartView({}, {}, {})\n", slot, start.x, start.y);
    for (const auto& [section, resource] :
         {std::pair{"SGLD", "gold"}, {"SLBR", "wood"}, {"SOIL", "oil"}}) {
      lua += fmt::format("SetPlayerData({}, \"Resources\", \"{}\", {})\n", slot, resource,
                         word_at(sections.require(section, 2 * pud_slots), std::size_t{2} * slot));
    }
    lua += fmt::format(
        "SetPlayerData({0}, \"RaceName\", \"{1}\")\nSetAiType({0}, \"wc2-land-attack\")\n", slot,
        byte_at(sections.require("SIDE", pud_slots), slot) == 0 ? "human" : "orc");
  }
  return lua + fmt::format("SetPlayerData({}, \"RaceName\", \"neutral\")\n", game::neutral_slot);
}

std::string ground_as_lua(const Sections& sections, int width, int height) {
  constexpr std::array tilesets{"summer", "winter", "wasteland", "swamp"};
  const auto era = static_cast<std::size_t>(
      word_at(sections.require(sections.find("ERAX") != nullptr ? "ERAX" : "ERA ", 2), 0));
  if (era >= tilesets.size())
    throw InputError("its tileset, number {}, is not one of Wargus's", era);
  auto lua = fmt::format("LoadTileModels(\"scripts/tilesets/{}.lua\")\n", tilesets.at(era));
  const auto tiles = sections.require("MTXM", std::size_t{2} * width * height);
  for (int index = 0; index < width * height; ++index) {
    const int tile = word_at(tiles, std::size_t{2} * index);
    const bool wall = (tile >= 0x90 && tile < 0xD0) || (tile >= 0x800 && tile < 0xA00);
    lua += fmt::format("SetTile({}, {}, {}, {})\n", tile, index % width, index / width,
                       wall ? wall_strength : 0);
  }
  return lua;
}

}  // namespace

MapTexts convert_pud(std::string_view bytes) {
  const Sections sections(bytes);
  const int width = word_at(sections.require("DIM ", 4), 0);
  const int height = word_at(sections.require("DIM ", 4), 2);
  if (std::min(width, height) < 1 || std::max(width, height) > game::largest_map_side) {
    throw InputError("it is {} by {}, and a side must be from 1 to {}", width, height,
                     game::largest_map_side);
  }
  std::string kinds;
  for (int slot = 0; slot < game::neutral_slot; ++slot) {
    kinds += fmt::format("{}\"{}\"", slot > 0 ? ", " : "",
                         owner_kind(byte_at(sections.require("OWNR", pud_slots), slot)));
  }
  const auto units = pud_units_in(sections);
  MapTexts texts{fmt::format("DefinePlayerTypes({})\nPresentMap(\"Warcraft II\", 2, {}, {}, 1)\n",
                             kinds, width, height),
                 players_as_lua(sections, units) + ground_as_lua(sections, width, height)};
  for (const auto& unit : units) {
    if (unit.marks_a_start()) continue;
    const auto made = fmt::format("CreateUnit(\"unit-{}\", {}, {{{}, {}}})", unit.name, unit.owner,
                                  unit.tile.x, unit.tile.y);
    // A unit of a closed slot is not made.
    texts.setup += unit.holds_a_resource()
                       ? fmt::format("unit = {} if unit then SetResourcesHeld(unit, {}) end\n",
                                     made, unit.amount)
                       : made + "\n";
  }
  // These two begin by saying whether the usual figures hold.
  for (const auto& [name, what] : {std::pair{"UDTA", "units"}, {"UGRD", "upgrades"}}) {
    const auto* data = sections.find(name);
    if (data != nullptr && !data->empty() && byte_at(*data, 0) == 0)
      texts.left_out.push_back(fmt::format("its own figures for {}", what));
  }
  return texts;
}

}  // namespace jalad::wargus_files
