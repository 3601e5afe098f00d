#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "game/basics.h"

namespace jalad::game {

/// What the rules say of a type that only spells and sight depend on.
enum class Trait {
  organic,
  undead,
  cloaked,   ///< Hidden unless a detector sees it, as a submarine is.
  detector,  ///< Flyers, towers and submarines.
  has_mana,
};
constexpr auto names(Trait /*tag*/) {
  return std::array{"organic", "undead", "cloaked", "detector", "has_mana"};
}

/// The types that have a trait.
struct Bearers {
  Trait trait = Trait::organic;
  std::vector<std::string> types;

  bool operator==(const Bearers&) const = default;
  void fields(auto&& visit) {
    visit("trait", trait);
    visit("types", types);
  }
};

/// A caster gains one a second.
constexpr int first_mana = 84;
constexpr int most_mana = 255;

/// What a spell leaves on a unit for a while.
enum class Charm { bloodlust, haste, slow, invisible, unholy_armor };
constexpr auto names(Charm /*tag*/) {
  return std::array{"bloodlust", "haste", "slow", "invisible", "unholy_armor"};
}
constexpr std::array all_charms{Charm::bloodlust, Charm::haste, Charm::slow, Charm::invisible,
                                Charm::unholy_armor};

struct Charms {
  std::array<bool, all_charms.size()> on{};

  bool operator==(const Charms&) const = default;
  bool& operator[](Charm charm) { return on[static_cast<std::size_t>(charm)]; }
  bool operator[](Charm charm) const { return on[static_cast<std::size_t>(charm)]; }
  void fields(auto&& visit) {
    for (std::size_t i = 0; i < on.size(); ++i) visit(names(Charm{}).at(i), on.at(i));
  }
};

/// What a spell does. Its numbers are those of `Magic`.
enum class Working {
  none,       ///< It only shows things, or Jalad cannot read it.
  charm,      ///< For `duration`. It takes `damage` percent of the target's hit points.
  vitals,     ///< `damage` for each `mana`, as often as needed and paid for. Below 0, it heals.
  storm,      ///< On `count` tiles within `radius`, up to `damage` each `period` for `duration`.
  bolt,       ///< It lands `count` times along its line, with half `damage` on the tiles around.
  drain,      ///< `damage` in all to the organic enemies within `radius`, which the caster gains.
  trap,       ///< On `count` tiles in a cross, `damage` to whoever steps there within `duration`.
  whirl,      ///< `damage` each `period` for `duration`, on a tile that wanders within `radius`.
  shield,     ///< Likewise, to those next to the target.
  demolish,   ///< `damage` to all on the ground within `radius`. Trees, rocks and walls go too.
  polymorph,  ///< The target becomes a neutral `makes`.
  raise,      ///< A corpse becomes a `makes`, for `duration`.
};
constexpr auto names(Working /*tag*/) {
  return std::array{"none", "charm", "vitals", "storm",    "bolt",      "drain",
                    "trap", "whirl", "shield", "demolish", "polymorph", "raise"};
}

enum class SpellTarget { self, unit, position };
constexpr auto names(SpellTarget /*tag*/) { return std::array{"self", "unit", "position"}; }

/// One spell, as the rules file gives it.
struct Magic {
  std::string name;
  int mana = 0;
  int range = 0;
  SpellTarget target = SpellTarget::unit;
  bool repeats = false;     ///< It is cast again and again, until the mana runs out.
  std::vector<Trait> only;  ///< A unit that it is cast on must have these.
  bool spares_buildings = false;
  bool spares_flyers = false;

  Working working = Working::none;
  std::optional<Charm> charm;
  std::optional<std::string> makes;
  int damage = 0;
  int radius = 0;
  int count = 0;
  Cycle period{};
  Cycle duration{};

  bool operator==(const Magic&) const = default;
  /// Whether it is meant for one's own side.
  [[nodiscard]] bool helps() const {
    return working == Working::charm ? charm != Charm::slow
                                     : working == Working::shield || damage < 0;
  }
  void fields(auto&& visit) {
    visit("name", name);
    visit("mana", mana);
    visit("range", range);
    visit("target", target);
    visit("repeats", repeats);
    visit("only", only);
    visit("spares_buildings", spares_buildings);
    visit("spares_flyers", spares_flyers);
    visit("working", working);
    visit("charm", charm);
    visit("makes", makes);
    visit("damage", damage);
    visit("radius", radius);
    visit("count", count);
    visit("period", period);
    visit("duration", duration);
  }
};

}  // namespace jalad::game
