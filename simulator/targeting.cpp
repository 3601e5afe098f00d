#include "simulator/targeting.h"

#include "game/waters.h"
#include "simulator/vicinity.h"

namespace jalad::simulator {
namespace {

constexpr int no_way = 255;

/// How far a body would have to go to attack something.
class Ways {
 public:
  Ways(const World& world, const Body& body)
      : world_(world),
        body_(body),
        range_(world.stats_of(body).range),
        limit_(
            std::min(most_steps, world.type(body).reaction_range * (range_ > 1 ? 2 : 3) / 2 - 1)),
        vicinity_(world, body) {}

  /// A target that takes more steps than this is far off.
  [[nodiscard]] int limit() const { return limit_; }

  /// No more than to() gives.
  [[nodiscard]] int at_least(Box target) const {
    const auto [dx, dy] = gaps(Box{body_.unit.tile}, target);
    return std::max(1, std::max(dx, dy) - range_);
  }

  /// The steps to a free tile from which `target` is in range. Beyond the limit it is an estimate.
  int to(Box target) {
    const Tile here = body_.unit.tile;
    if (world_.flies(body_)) return std::max(1, distance(Box{here}, target) - range_);
    if (world_.sails(body_)) {
      const auto& seas = world_.terrain->waters().of(world_.type(body_));
      return seas.reaches(seas.at(here), target, range_) ? at_least(target) : no_way;
    }
    if (const auto found = vicinity_.steps_to(target, range_, limit_)) return *found;
    const int region = world_.terrain->region(here);
    int straight = no_way;
    target.grown(range_).for_each([&](Tile tile) {
      if (free(tile) && in_reach(Box{tile}, target, range_) &&
          world_.terrain->region(tile) == region)
        straight = std::min(straight, steps(tile, here));
    });
    return straight == no_way || vicinity_.closed_in(limit_) ? no_way
                                                             : std::max(straight, limit_ + 1);
  }

 private:
  static constexpr int most_steps = 10;

  [[nodiscard]] bool free(Tile tile) const {
    if (world_.passable.at(tile, 0) == 0) return false;
    const UnitId id = world_.on_land[tile];
    return id == nobody || (id != body_.unit.id && world_[id].walking_until >= world_.now);
  }

  const World& world_;
  const Body& body_;
  int range_;
  int limit_;
  Vicinity vicinity_;
};

/// How much a target is preferred, by these in turn.
struct Rank {
  struct Urgency {
    bool attacking_us = false;
    bool could_attack_us = false;
    int priority = 0;

    auto operator<=>(const Urgency&) const = default;
  };

  Urgency urgency;
  int nearness = 0;
  int wounds = 0;

  auto operator<=>(const Rank&) const = default;
};

/// Nothing for a target that cannot be attacked, nor for one that would not outrank `rival`
/// whatever the way to it.
std::optional<Rank> rank(const World& world, const Body& body, const Body& other, Ways& ways,
                         bool stay, const std::optional<Rank>& rival = {}) {
  const auto& type = world.type(body);
  const auto& kind = world.type(other);
  if (!other.in_the_open() || !type.can_hit(kind) || kind.wall ||
      other.unit.charms[game::Charm::unholy_armor] ||
      ((kind.is_ship() || other.unit.charms[game::Charm::invisible]) && world.hidden(other)) ||
      !world.in_sight_of(body, other))
    return std::nullopt;
  const int apart = distance(world.box(body), world.box(other));
  if (stay && !in_range(world, body, other)) return std::nullopt;
  const bool threat = kind.can_hit(type);
  const bool attacking = threat && other.subject == body.unit.id && in_range(world, other, body);
  const int wounds = 100 - 100 * other.unit.hit_points / std::max(1, kind.hit_points);
  const auto ranked = [&](int way) {
    // One that is far off or too near comes after the least of the others.
    const bool last = (way > ways.limit() && !attacking) || apart < type.weapon->min_range;
    return Rank{last ? Rank::Urgency{.priority = (attacking ? 2 : 0) + (threat ? 1 : 0)}
                     : Rank::Urgency{attacking, threat, kind.priority},
                -way, wounds};
  };
  if (apart <= world.stats_of(body).range) return ranked(0);
  if (ranked(ways.at_least(world.box(other))) <= rival) return std::nullopt;
  const int way = ways.to(world.box(other));
  return way == no_way ? std::nullopt : std::optional(ranked(way));
}

struct Choice {
  const Body* target = nullptr;
  std::optional<Rank> rank;
};

Choice choose(const World& world, const Body& body, Ways& ways, bool stay) {
  const auto& type = world.type(body);
  // The look-out covers a square, and for a splashing weapon one that is wider by the splash.
  const int reach = (stay ? world.stats_of(body).range : type.reaction_range) +
                    std::max(0, type.weapon->splash_range - 1);
  const Box sight = world.box(body).grown(reach);
  Choice best;
  for (const int side : world.foes[world.side(body)]) {
    world.for_each_near(side, world.box(body), reach, [&](UnitId id) {
      // A map can put two things in one place.
      if (id == nobody || !in_reach(sight, world.box(world[id]), 0)) return;
      if (const auto found = rank(world, body, world[id], ways, stay, best.rank); found > best.rank)
        best = {&world[id], found};
    });
  }
  return best;
}

}  // namespace

bool in_range(const World& world, const Body& body, const Body& target) {
  const auto within = [&](int range) {
    return in_reach(world.box(body), world.box(target), range);
  };
  return within(world.stats_of(body).range) && !within(world.type(body).weapon->min_range - 1);
}

const Body* best_target(const World& world, const Body& body, bool stay) {
  Ways ways(world, body);
  return choose(world, body, ways, stay).target;
}

const Body* reconsider(const World& world, const Body& body) {
  Ways ways(world, body);
  auto best = choose(world, body, ways, false);
  if (const Body& aggressor = world[body.aggressor];
      body.aggressor != nobody && aggressor.in_the_open()) {
    const auto found = rank(world, body, aggressor, ways, false);
    if (best.target == nullptr || found > best.rank) best = {&aggressor, found};
  }
  // A unit under attack has no eyes for workers and farms.
  const auto matters = [&](const Body& other) {
    return world.now >= body.alarmed_until ||
           (world.type(other).weapon && !world.type(other).coward);
  };
  if (best.target != nullptr && !matters(*best.target)) best = {};
  if (body.subject == nobody) return best.target;

  const Body& victim = world[body.subject];
  const auto present = rank(world, body, victim, ways, false);
  if (!present) return best.target;
  const bool attacked = present->urgency.attacking_us;
  if (!matters(victim) ||
      (!attacked && distance(world.box(body), world.box(victim)) > world.type(body).reaction_range))
    return best.target;
  if (!best.rank) return &victim;
  const bool turns = best.rank->urgency > present->urgency
                         ? !attacked || in_range(world, body, *best.target)
                         : best.rank > present && !in_range(world, body, victim);
  return turns ? best.target : &victim;
}

}  // namespace jalad::simulator
