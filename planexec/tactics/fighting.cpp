#include "planexec/tactics/fighting.h"

#include <algorithm>

#include "game/missile.h"
#include "planexec/tactics/ground.h"

namespace jalad::tactics {
namespace {

using game::OrderKind;
using game::Tile;
using Urgency = Intent::Urgency;

/// A target has to be this much better than the present one.
constexpr double stickiness = 1.3;
/// The worth of a blow at a foe that others are about to kill, and of a shot at one that is
/// walking.
constexpr double overkill = 0.1;
constexpr double moving_target = 0.3;
constexpr int step_back = 3;
/// How far a unit leaves its post at a siege to get at a flyer.
constexpr int sally = 5;
/// With no more enemies left than this, ending the game is worth hurting our own.
constexpr std::size_t last_few = 2;
constexpr int frail_percent = 50;
/// An order to close in stands until the foe has moved this far.
constexpr int foe_drift = 3;

/// The harm that killing a foe prevents, for the time that it takes.
double worth(const Fighter& foe, const Fighter& attacker, double hit_points) {
  const double harm =
      mean_damage * (foe.basic_damage + foe.piercing_damage) / foe.type->weapon->period.count();
  return harm * (foe.splashes() ? 2 : 1) * attacker.blow(foe) /
         std::max(hit_points, attacker.blow(foe));
}

/// The damage of a splashing shot to the foes, less that to our own.
double splash_worth(const Fighter& foe, const Fighter& shooter, const Fighters& foes,
                    const std::vector<Fighter>& ours) {
  const auto damage = [&](const Fighter& other) {
    const int apart = steps(other.tile(), foe.tile());
    if (apart >= shooter.type->weapon->splash_range) return 0.0;
    return std::min<double>(
        other.unit->hit_points,
        shooter.blow(other) / (apart == 0 ? 1 : std::max(1, shooter.type->weapon->splash_divisor)));
  };
  double sum = 0;
  for (const Fighter* other : foes) sum += damage(*other);
  const bool standing = foe.fixed() || foe.unit->idle() ||
                        (foe.unit->target && steps(*foe.unit->target, foe.tile()) <= foe.range);
  if (!standing) sum *= moving_target;
  for (const auto& own : ours) sum -= damage(own);
  return sum;
}

/// A flyer can have moved by the time a shot lands, so a wounded one is given more room.
bool frail(const Fighter& own) {
  return own.flies() && 100 * own.unit->hit_points < frail_percent * own.type->hit_points;
}

/// Whether a shot would come down on one of our own, at any of its bounces.
bool endangers(const Fighter& shooter, game::Box aim, const std::vector<Fighter>& ours) {
  const auto& weapon = *shooter.type->weapon;
  for (int bounce = 0; bounce < weapon.bounces; ++bounce) {
    const Tile tile = game::landing(shooter.tile(), aim.center(), bounce);
    if (std::any_of(ours.begin(), ours.end(), [&](const Fighter& own) {
          return &own != &shooter &&
                 in_reach(own.box, {tile}, weapon.splash_range - (frail(own) ? 0 : 1));
        }))
      return true;
  }
  return false;
}

bool aims_at(const Fighter& foe, const Fighter& member) {
  return foe.unit->target == member.tile() && foe.reaches(member, 1);
}

/// A tile some steps from a member, by a free first step, that is farthest from the foes.
std::optional<Tile> refuge(const Fighter& member, const Fighters& foes, const Fighters& members,
                           Field& field) {
  const auto taken = [&](Tile tile) {
    const auto there = [&](const Fighter* one) { return one->tile() == tile && !one->flies(); };
    return std::any_of(members.begin(), members.end(), there) ||
           std::any_of(foes.begin(), foes.end(), there);
  };
  std::optional<Tile> best;
  double least = 1e9;
  for (const Tile step : game::directions) {
    Tile tile = member.tile() + step;
    if (field.passable().at(tile, 0) == 0 || taken(tile)) continue;
    for (int i = 1; i < step_back && field.passable().at(tile + step, 0) != 0; ++i)
      tile = tile + step;
    double danger = 0;
    for (const Fighter* foe : foes) {
      const int dx = foe->tile().x - tile.x;
      const int dy = foe->tile().y - tile.y;
      danger += 1.0 / (1 + dx * dx + dy * dy);
    }
    if (danger < least) std::tie(best, least) = std::pair(tile, danger);
  }
  return best;
}

}  // namespace

void Skirmish::shoot(const Fighters& shooters) {
  std::vector<double> left;  // Each foe's hit points after the blows that are planned.
  left.reserve(foes.size());
  for (const Fighter* foe : foes) left.push_back(foe->unit->hit_points);
  for (const Fighter* member : shooters) {
    const auto* last = orders.last(member->unit->id);
    std::optional<std::size_t> best;
    double highest = 0;
    for (std::size_t i = 0; i < foes.size(); ++i) {
      if (!member->reaches(*foes[i])) continue;
      double value = member->splashes() ? splash_worth(*foes[i], *member, foes, field.ours())
                                        : worth(*foes[i], *member, left[i]);
      if (left[i] <= 0) value *= overkill;
      if (last != nullptr && last->target == foes[i]->unit->id) value *= stickiness;
      if (value > highest) std::tie(best, highest) = std::pair(i, value);
    }
    if (!best) continue;
    left[*best] -= member->blow(*foes[*best]);
    intents.push_back(
        {member->unit->id, Urgency::strike, OrderKind::attack, {}, foes[*best]->unit->id});
  }
}

void Skirmish::strike() {
  shoot(members);
  for (const Fighter* member : members) {
    const Fighter* best = nullptr;
    for (const Fighter* foe : foes) {
      if (member->blow(*foe) > 0 && (best == nullptr || steps(foe->tile(), member->tile()) <
                                                            steps(best->tile(), member->tile())))
        best = foe;
    }
    if (best == nullptr) best = foes[0];
    intents.push_back(
        {member->unit->id, Urgency::travel, OrderKind::attack, best->tile(), {}, foe_drift});
  }
}

void Skirmish::spare_the_wounded() {
  if (members.size() < 2) return;
  for (const Fighter* member : members) {
    double incoming = 0;
    for (const Fighter* foe : foes) {
      if (aims_at(*foe, *member) && !foe->splashes()) incoming += foe->rate(*member);
    }
    if (member->unit->hit_points > incoming * config.spare_time.count() || member->rank() == 2)
      continue;
    if (const auto tile = refuge(*member, foes, members, field))
      intents.push_back({member->unit->id, Urgency::survive, OrderKind::move, tile, {}, 1});
  }
}

void Skirmish::fend_off_flyers() {
  for (const Fighter* member : members) {
    Fighters within_reach;
    for (const Fighter* foe : foes) {
      if (foe->flies() && member->reaches(*foe, field.threat()[foe->tile()] > 0 ? 0 : sally))
        within_reach.push_back(foe);
    }
    if (within_reach.empty()) continue;
    const Fighter* weakest = *std::min_element(within_reach.begin(), within_reach.end(),
                                               [](const Fighter* a, const Fighter* b) {
                                                 return a->unit->hit_points < b->unit->hit_points;
                                               });
    intents.push_back(
        {member->unit->id, Urgency::strike, OrderKind::attack, {}, weakest->unit->id});
  }
}

void Skirmish::spare_friends() {
  const auto& view = field.view;
  if (view.enemies().size() <= last_few) return;
  for (const Fighter* member : members) {
    if (member->type->weapon->bounces < 2) continue;
    const auto near = game::only(view.enemies(), [&](const game::Unit& enemy) {
      return member->type->can_hit(view.type(enemy)) &&
             distance(member->box, view.box(enemy)) <= member->range + 1;
    });
    const auto safe = game::only(near, [&](const game::Unit& enemy) {
      return !endangers(*member, view.box(enemy), field.ours());
    });
    if (safe.size() == near.size()) continue;
    const auto chosen = std::find_if(intents.begin(), intents.end(), [&](const Intent& intent) {
      return intent.unit == member->unit->id && intent.urgency == Urgency::strike &&
             intent.target && game::contains(safe, view.find(*intent.target));
    });
    if (chosen != intents.end()) continue;
    Intent intent{member->unit->id, Urgency::survive, OrderKind::attack};
    if (safe.empty()) {
      const Tile from = view.box(*near[0]).center();
      const auto back = [](int here, int there, int side) {
        return std::clamp(here + step_back * std::clamp(here - there, -1, 1), 0, side - 1);
      };
      intent.kind = OrderKind::move;
      intent.tile = {back(member->tile().x, from.x, view.terrain().width()),
                     back(member->tile().y, from.y, view.terrain().height())};
      intent.slack = 1;
    } else {
      intent.target =
          game::least(safe, [&](const game::Unit& enemy) {
            const auto& type = view.type(enemy);
            return std::tuple(!type.can_hit(*member->type), type.is_building(), enemy.hit_points);
          })->id;
    }
    intents.push_back(intent);
  }
}

bool Skirmish::besiege(const Fighter& tower) {
  std::optional<game::Grid<int>> distances;
  bool any = false;
  for (const Fighter* member : members) {
    if (member->range <= tower.range || member->blow(tower) == 0) continue;
    const bool exposed = std::any_of(foes.begin(), foes.end(),
                                     [&](const Fighter* foe) { return foe->reaches(*member); });
    if (member->reaches(tower) && !exposed) {
      intents.push_back({member->unit->id, Urgency::strike, OrderKind::attack, {}, tower.unit->id});
      any = true;
      continue;
    }
    if (!distances)
      distances = std::move(field.walks_from(member->box).up_to(2 * config.notice_distance));
    if (const auto tile = firing_position(field, *distances, *member, tower)) {
      intents.push_back({member->unit->id, Urgency::strike, OrderKind::move, tile});
      (*distances)[*tile] = game::unreachable;  // It is taken.
      any = true;
    }
  }
  return any;
}

}  // namespace jalad::tactics
