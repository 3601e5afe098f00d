#pragma once

#include <array>
#include <vector>

#include "game/order.h"
#include "game/state.h"
#include "simulator/presence.h"
#include "simulator/timetable.h"
#include "support/random.h"

namespace jalad::simulator {

using support::get;

using game::Box;
using game::Cycle;
using game::Tile;
using game::UnitId;

/// Ids start at 1.
constexpr UnitId nobody{};

enum class Task {
  idle,
  hold,
  move,
  patrol,
  follow,
  attack,
  attack_move,
  bombard,
  gather,
  deliver,
  repair,
  build,
  produce,
  rise,
  board,
  unload,
  cast
};
constexpr auto names(Task /*tag*/) {
  return std::array{"idle",        "hold",    "move",   "patrol",  "follow", "attack",
                    "attack_move", "bombard", "gather", "deliver", "repair", "build",
                    "produce",     "rise",    "board",  "unload",  "cast"};
}

/// A unit, with what the engine does not show of it.
struct Body {
  game::Unit unit;
  Task task = Task::idle;
  Tile goal;    ///< Where it is going, or its tree.
  Tile origin;  ///< The other end of a patrol, or where it last stood to gather.
  UnitId subject =
      nobody;  ///< Its victim, leader, mine or patient; of a rising building, the builder.
  UnitId depot = nobody;
  UnitId container = nobody;
  game::TypeId product{};
  Cycle started{};                  ///< When its task began, or when it died.
  std::vector<game::Order> queue;   ///< Those after the present order.
  std::optional<game::Order> next;  ///< Given in the middle of a step or a blow.
  std::optional<game::Order> rally;

  int until_glance = 0;       ///< Steps and blows before it looks for a better target.
  UnitId aggressor = nobody;  ///< Who has hit it since it last looked.
  Cycle alarmed_until{};
  std::optional<Tile> post;  ///< Where it stood before it went for an enemy.

  std::vector<Tile> path;  ///< The next tile last.
  Tile path_goal{-1, -1};
  int balks = 0;     ///< Times in a row that it found its way blocked.
  int searched = 0;  ///< Tiles, for its path.
  Cycle walking_until{};

  int spell = 0;                ///< That it is casting, as an index into the rules' spells.
  std::vector<int> auto_casts;  ///< Likewise.
  std::array<Cycle, game::all_charms.size()> charmed_until{};
  std::optional<Cycle> expires;  ///< Of one that was raised from the dead.

  static constexpr std::tuple released{&Body::unit,         &Body::task,      &Body::goal,
                                       &Body::origin,       &Body::subject,   &Body::depot,
                                       &Body::container,    &Body::product,   &Body::started,
                                       &Body::queue,        &Body::next,      &Body::rally,
                                       &Body::until_glance, &Body::aggressor, &Body::alarmed_until,
                                       &Body::post,         &Body::path,      &Body::path_goal,
                                       &Body::balks,        &Body::searched,  &Body::walking_until};

  [[nodiscard]] bool alive() const { return unit.hit_points > 0; }
  [[nodiscard]] bool in_the_open() const { return alive() && container == nobody; }

  void saved(auto&& keep) {
    keep("unit", unit);
    keep("task", task);
    keep("goal", goal);
    keep("origin", origin);
    keep("subject", subject);
    keep("depot", depot);
    keep("container", container);
    keep("product", product);
    keep("started", started);
    keep("queue", queue);
    keep("next", next);
    keep("rally", rally);
    keep("until_glance", until_glance);
    keep("aggressor", aggressor);
    keep("alarmed_until", alarmed_until);
    keep("post", post);
    keep("path", path);
    keep("path_goal", path_goal);
    keep("balks", balks);
    keep("searched", searched);
    keep("walking_until", walking_until);
    keep("spell", spell);
    keep("auto_casts", auto_casts);
    keep("charmed_until", charmed_until);
    keep("expires", expires);
  }
};

/// A type's figures for one player, with the upgrades researched.
struct Stats {
  int armor = 0;
  int basic_damage = 0;
  int piercing_damage = 0;
  int range = 0;

  void saved(auto&& keep) {
    keep("armor", armor);
    keep("basic_damage", basic_damage);
    keep("piercing_damage", piercing_damage);
    keep("range", range);
  }
};

/// A blow or missile on its way.
struct Strike {
  Cycle launched{};  ///< It comes to nothing if the attacker dies before this.
  Cycle lands{};
  UnitId attacker = nobody;
  UnitId victim = nobody;
  Tile tile;

  void saved(auto&& keep) {
    keep("launched", launched);
    keep("lands", lands);
    keep("attacker", attacker);
    keep("victim", victim);
    keep("tile", tile);
  }
};

/// A spell that is on its way, or lingers.
struct Hazard {
  int spell = 0;
  UnitId caster = nobody;
  UnitId bearer = nobody;  ///< That it was cast on.
  Tile tile;
  Cycle due{};
  Cycle ends{};

  void saved(auto&& keep) {
    keep("spell", spell);
    keep("caster", caster);
    keep("bearer", bearer);
    keep("tile", tile);
    keep("due", due);
    keep("ends", ends);
  }
};

/// The whole of a simulated game, as plain values. The other files of the module act on it.
struct World {
  /// `start` is a map.
  World(const game::Rules& given, const game::State& start, int seed);
  /// Empty, to be loaded.
  explicit World(const game::Rules& given) : rules(&given) {}

  const game::Rules* rules;
  Cycle now{1};
  std::shared_ptr<const game::Terrain> terrain;
  game::Grid<std::uint8_t> wood_cut;  ///< Of a wall, the hit points that it has lost.
  game::Grid<UnitId> on_land;         ///< Units, ships and buildings.
  game::Grid<UnitId> in_air;
  std::vector<Body> bodies;       ///< By id, the dead too. Adding one moves none within a beat.
  std::vector<Cycle> wakes;       ///< By id: when each next acts.
  Timetable timetable;            ///< Of `wakes`, within a beat.
  std::vector<UnitId> living;     ///< In order of id. The dead leave at the end of the beat.
  std::vector<UnitId> buildings;  ///< Those of `living`.
  game::Grid<char> passable;      ///< Neither the terrain nor a building is in the way.
  game::TileSet passable_tiles;   ///< The same.
  game::TileSet on_foot;          ///< Where `on_land` has a unit that walks.
  /// For each player and then for nobody, on land and then in the air: the corner of each body.
  std::vector<Presence> presence;
  std::vector<game::PlayerState> players;
  std::vector<std::vector<Stats>> stats;  ///< By slot and type.
  std::vector<Strike> strikes;
  support::Random random;
  int pace = 100;  ///< Of the building and gathering of the first player's enemies, in percent.
  int widest = 1;  ///< The size of the largest body so far.
  std::vector<Hazard> hazards;
  bool fog = false;
  std::vector<game::TileSet> in_sight;  ///< Under fog, for each player, as the beat began.
  std::array<int, game::neutral_slot + 1> sides{};  ///< By slot.
  std::vector<std::vector<int>> foes;               ///< For each side, those that it fights.

  Body& operator[](UnitId id) { return bodies[static_cast<std::size_t>(id)]; }
  const Body& operator[](UnitId id) const { return bodies[static_cast<std::size_t>(id)]; }
  [[nodiscard]] const game::Type& type(const Body& body) const { return (*rules)[body.unit.type]; }
  [[nodiscard]] const Stats& stats_of(const Body& body) const {
    return stats[body.unit.owner][static_cast<std::size_t>(body.unit.type)];
  }
  [[nodiscard]] Box box(const Body& body) const { return {body.unit.tile, type(body).size}; }
  [[nodiscard]] bool flies(const Body& body) const {
    return type(body).domain == game::Domain::air;
  }
  [[nodiscard]] bool sails(const Body& body) const { return type(body).is_ship(); }
  /// How long a body that may be slowed or hastened takes for a step, and for a blow. Haste halves
  /// each pause of an animation but those of one cycle, of which a step has many.
  [[nodiscard]] Cycle step_time(const Body& body) const {
    return paced(body, type(body).step_time, 80);
  }
  [[nodiscard]] Cycle blow_time(const Body& body) const {
    return paced(body, type(body).weapon ? type(body).weapon->period : Cycle(), 46);
  }
  /// Whether a ship, flyer or land unit could be put with its corner on a tile.
  [[nodiscard]] bool has_room(const Body& body, Tile tile) const;
  /// Whether the other side cannot see it.
  [[nodiscard]] bool hidden(const Body& body) const;
  [[nodiscard]] std::vector<UnitId> passengers(const Body& ship) const;
  /// Whether fog lets the owner of a body see another.
  [[nodiscard]] bool in_sight_of(const Body& body, const Body& other) const {
    return !fog || in_sight[side(body)].has_some_of(box(other)) ||
           in_reach(box(body), box(other), type(body).sight);
  }
  /// The owner's place among the players, or for the neutral, their number.
  [[nodiscard]] int side(const Body& body) const { return sides[body.unit.owner]; }
  /// Whether a body is one that the other would attack.
  [[nodiscard]] bool fights(const Body& body, const Body& other) const {
    return body.unit.owner == game::neutral_slot ? other.unit.owner != game::neutral_slot
                                                 : players[side(body)].fights(other.unit.owner);
  }
  /// The percent of the usual speed at which a body builds and gathers.
  [[nodiscard]] int pace_of(const Body& body) const {
    return players[0].fights(body.unit.owner) ? pace : 100;
  }
  game::PlayerState& owner(const Body& body) { return players[side(body)]; }
  /// Visits the bodies of a side that are in the open within `reach` of a box, and some beyond.
  void for_each_near(int whose, Box box, int reach, auto&& visit) const {
    const Box corners{box.grown(reach + widest - 1).corner, box.size + 2 * reach + widest - 1};
    presence[2 * whose].for_each_in(corners, [&](Tile tile) { visit(on_land[tile]); });
    presence[2 * whose + 1].for_each_in(corners, [&](Tile tile) { visit(in_air[tile]); });
  }
  /// Keeps a body that has just taken a new tile busy until it has got there.
  void finish_step(Body& body) {
    body.balks = 0;
    const Cycle time = step_time(body);
    body.walking_until = now + time;
    sleep(body, time);
  }
  void sleep(const Body& body, Cycle time) {
    const Cycle wake = now + std::max(time, Cycle(1));
    wakes[static_cast<std::size_t>(body.unit.id)] = wake;
    timetable.note(body.unit.id, wake);
  }

  Body& add(game::TypeId type, int owner, Tile tile);
  /// Marks or clears the tiles that a body stands on. A flyer takes up only its corner.
  void occupy(const Body& body, bool present);
  /// Notes whether a tile is passable, after the terrain or a building has changed there.
  void set_passable(Tile tile, bool open);
  /// Turns a tree, rock or wall into open ground.
  void clear(Tile tile);
  /// Puts a new unit on its tile. A map can put two things in one place, and then it steps aside.
  void set_down(Body& body);
  void enter(Body& body, const Body& container);
  /// Puts a body on the free tile around `from` that is nearest to `toward`, or else to the west.
  void come_out(Body& body, Box from, std::optional<Tile> toward = std::nullopt);
  void kill(Body& body);
  /// Counts a finished unit's food in, or with -1, out.
  void count_food(const Body& body, int sign);
  /// Changes a player's stats for an upgrade.
  void apply_upgrade(int slot, game::TypeId upgrade);

  /// Works out the grids, lists and stats from the terrain and what saved() lists.
  void derive_the_rest();

  void saved(auto&& keep) {
    keep("now", now);
    keep("wood_cut", wood_cut);
    keep("bodies", bodies);
    keep("wakes", wakes);
    keep("players", players);
    keep("strikes", strikes);
    keep("random", random);
    keep("pace", pace);
    keep("hazards", hazards);
    keep("fog", fog);
  }

 private:
  static Cycle paced(const Body& body, Cycle time, int hastened_percent) {
    return body.unit.charms[game::Charm::slow]    ? 2 * time
           : body.unit.charms[game::Charm::haste] ? (time * hastened_percent + Cycle(50)) / 100
                                                  : time;
  }
  void enlist(const Body& body);
  /// What is left where a platform stood.
  void restore_patch(const Body& platform);
};

}  // namespace jalad::simulator
