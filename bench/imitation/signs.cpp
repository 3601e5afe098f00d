#include "bench/imitation/signs.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "game/landmarks.h"
#include "support/registry.h"

namespace jalad::bench {
namespace {

using game::Box;
using game::Tile;
using game::Unit;
using game::UnitId;
using game::View;
using Ids = std::set<UnitId>;

/// In tiles from the enemy's first hall.
constexpr int enemy_base_radius = 13;

class Game {
 public:
  Game(const traces::Trace& recorded, const game::Rules& rules) : trace(recorded) {
    views.reserve(trace.frames.size());
    for (const auto& frame : trace.frames)
      views.emplace_back(frame.state, rules, trace.header.slot());
    const auto settled = [](const game::Units& units, const View& view) {
      return game::any_of(units, [&](const Unit& unit) { return view.type(unit).is_hall(); });
    };
    const auto both = std::find_if(views.begin(), views.end(), [&](const View& view) {
      return settled(view.own(), view) && settled(view.enemies(), view);
    });
    opening = both != views.end() ? &*both : views.data();
    home = opening->home();
    enemy = enemy_home(*opening);
  }

  [[nodiscard]] bool is(const Unit& unit, const char* role) const {
    return opening->rules().is_a(unit.type,
                                 *opening->rules().resolve(role, opening->player(unit.owner).race));
  }

  /// Our units of a role as each was first seen, with the view of then.
  [[nodiscard]] std::vector<std::pair<const Unit*, const View*>> made(const char* role) const {
    std::vector<std::pair<const Unit*, const View*>> found;
    Ids known;
    for (const auto& view : views) {
      for (const Unit* unit : view.own()) {
        if (is(*unit, role) && known.insert(unit->id).second) found.emplace_back(unit, &view);
      }
    }
    return found;
  }

  [[nodiscard]] game::Units soldiers_near(Tile tile, int radius, const View& view) const {
    return game::only(view.own(), [&](const Unit& unit) {
      return view.type(unit).is_soldier() && game::in_reach({unit.tile}, {tile}, radius);
    });
  }

  /// When so many soldiers were first in the enemy's base together, or null.
  [[nodiscard]] const View* stormed_by(int soldiers) const {
    const auto found = std::find_if(views.begin(), views.end(), [&](const View& view) {
      return std::ssize(soldiers_near(enemy, enemy_base_radius, view)) >= soldiers;
    });
    return found != views.end() ? &*found : nullptr;
  }

  void for_each_order(game::OrderKind kind, auto&& visit) const {
    traces::for_each_order(trace, [&](const traces::Frame& frame, const traces::OrderGiven& given) {
      if (!given.refused && given.command.order.kind == kind)
        visit(given.command.order, views[&frame - trace.frames.data()]);
    });
  }

  [[nodiscard]] bool on_our_half(Tile tile) const { return steps(tile, home) < steps(tile, enemy); }
  [[nodiscard]] Box mine_by(Tile base) const {
    return opening->box(
        *game::least(opening->mines(), [&](const Unit& mine) { return steps(mine.tile, base); }));
  }

  const traces::Trace& trace;
  std::vector<View> views;
  const View* opening = nullptr;
  Tile home;
  Tile enemy;
};

int cycle_of(const View* view) { return view != nullptr ? view->now().count() : -1; }

Verdict tower_rush(const Game& game) {
  std::vector<int> apart;
  for (const auto& [tower, view] : game.made("tower"))
    apart.push_back(distance(view->box(*tower), game.mine_by(game.enemy)));
  apart.resize(std::min<std::size_t>(apart.size(), 3));
  return {
      apart.size() == 3 && *std::max_element(apart.begin(), apart.end()) <= 10,
      fmt::format("the first towers are {} tiles from the enemy's mine", fmt::join(apart, ", "))};
}

Verdict harass(const Game& game) {
  const View* attack = game.stormed_by(6);
  Ids raiders;
  const View* first = nullptr;
  game.for_each_order(game::OrderKind::attack, [&](const game::Order& order, const View& view) {
    const Unit* target = order.target ? view.find(*order.target) : nullptr;
    if (target == nullptr || !view.type(*target).is_worker() || game.on_our_half(target->tile))
      return;
    if (first == nullptr) first = &view;
    if (view.now() - first->now() < game::Cycle(900))
      raiders.insert(order.actors.begin(), order.actors.end());
  });
  Ids back;
  for (const View* view = first; view != nullptr && attack != nullptr && view < attack; ++view) {
    for (const Unit* unit : view->own()) {
      if (raiders.contains(unit->id) && game.on_our_half(unit->tile)) back.insert(unit->id);
    }
  }
  return {raiders.size() >= 2 && raiders.size() <= 4 && !back.empty(),
          fmt::format("{} went for workers at {}, {} came back, main attack at {}", raiders.size(),
                      cycle_of(first), back.size(), cycle_of(attack))};
}

Verdict counter_air(const Game& game) {
  const auto archers = game.made("ranged");
  const auto flies = [&](const View& view) {
    return game::any_of(view.enemies(), [&](const Unit& unit) { return game.is(unit, "flyer"); });
  };
  const auto flyer = std::find_if(game.views.begin(), game.views.end(), flies);
  if (flyer == game.views.end())
    return {
        archers.size() <= 2 && game.trace.header.players[1].player.find("air") == std::string::npos,
        fmt::format("{} archers, and no flyer", archers.size())};
  return {
      archers.size() >= 8 && archers[0].second > &*flyer,
      fmt::format("{} archers, after the first flyer at {}", archers.size(), cycle_of(&*flyer))};
}

Verdict farm_wall(const Game& game) {
  const game::Landmarks landmarks(*game.opening);
  if (landmarks.own_choke() == nullptr) return {false, "the base has no choke point"};
  const Tile choke = landmarks.own_choke()->center;
  std::vector<Box> farms;
  for (const auto& [farm, view] : game.made("farm")) {
    if (game::in_reach(view->box(*farm), {choke}, 12)) farms.push_back(view->box(*farm));
  }
  std::size_t longest = 0;
  for (const Box& start : farms) {
    std::vector row{start.corner};
    for (std::size_t i = 0; i < row.size(); ++i) {
      for (const Box& farm : farms) {
        if (in_reach(farm, {row[i], farm.size}, 1) && !game::contains(row, farm.corner))
          row.push_back(farm.corner);
      }
    }
    longest = std::max(longest, row.size());
  }
  Ids holding;
  game.for_each_order(
      game::OrderKind::stand_ground, [&](const game::Order& order, const View& view) {
        for (const auto id : order.actors) {
          const Unit& unit = *view.find(id);
          const auto near = [&](const Box& farm) { return in_reach(farm, {unit.tile}, 6); };
          if (game.is(unit, "ranged") &&
              landmarks.from_enemy(unit.tile) > landmarks.from_enemy(choke) &&
              std::any_of(farms.begin(), farms.end(), near))
            holding.insert(id);
        }
      });
  const View* attack = game.stormed_by(6);
  return {
      longest >= 4 && holding.size() >= 4 && attack != nullptr,
      fmt::format("{} touching farms by {},{}, {} archers held behind, out and at the enemy at {}",
                  longest, choke.x, choke.y, holding.size(), cycle_of(attack))};
}

Verdict worker_rush(const Game& game) {
  Ids attackers;
  game.for_each_order(game::OrderKind::attack, [&](const game::Order& order, const View& view) {
    for (const auto id : order.actors) {
      if (view.type(*view.find(id)).is_worker() && !game.on_our_half(view.find(id)->tile))
        attackers.insert(id);
    }
  });
  return {attackers.size() >= 8,
          fmt::format("{} workers attacked in the enemy's half", attackers.size())};
}

Verdict fast_expand(const Game& game) {
  const auto halls = game.made("hall");
  const auto barracks = game.made("barracks");
  const View* attack = game.stormed_by(6);
  if (barracks.empty()) return {false, "no barracks"};
  if (game.opening->mines().size() <= 2)
    return {attack != nullptr, fmt::format("no spare mine; a barracks at {}, attack at {}",
                                           cycle_of(barracks[0].second), cycle_of(attack))};
  const View* second = halls.size() > 1 ? halls[1].second : nullptr;
  return {second != nullptr && second < barracks[0].second,
          fmt::format("a second hall at {}, a barracks at {}", cycle_of(second),
                      cycle_of(barracks[0].second))};
}

/// Of the soldiers who enter the enemy's base within 20 seconds of the first, a quarter and at
/// least three come from each of two sides that are 60 degrees apart. A plain attack can spread
/// over 54.
Verdict pincer(const Game& game) {
  constexpr int together = 20 * 30;
  Ids entered;
  std::vector<double> sides;
  int first = 0;
  const Tile back = game.home - game.enemy;
  for (const auto& view : game.views) {
    if (sides.empty()) first = cycle_of(&view);
    if (cycle_of(&view) - first > together) break;
    for (const Unit* unit : game.soldiers_near(game.enemy, enemy_base_radius - 2, view)) {
      const Tile from = unit->tile - game.enemy;
      if (entered.insert(unit->id).second)
        sides.push_back(std::atan2(from.x * back.y - from.y * back.x, dot(from, back)) * 180 /
                        std::numbers::pi);
    }
  }
  if (sides.size() < 6) return {false, "too few soldiers came to the enemy together"};
  std::sort(sides.begin(), sides.end());
  const auto outer = std::max<std::size_t>(3, sides.size() / 4);
  const double apart = sides[sides.size() - outer] - sides[outer - 1];
  return {apart >= 60, fmt::format("{} came in arms {:.0f} degrees apart", sides.size(), apart)};
}

/// The first barracks is from half to five sixths of the way to the enemy, and soldiers attack.
Verdict forward_barracks(const Game& game) {
  const auto barracks = game.made("barracks");
  if (barracks.empty()) return {false, "no barracks"};
  const game::Landmarks walks(*game.opening);
  const Tile site = barracks[0].first->tile;
  const int percent =
      100 * walks.from_home(site) / (walks.from_home(site) + walks.from_enemy(site));
  return {percent >= 50 && percent <= 83 && game.stormed_by(4) != nullptr,
          fmt::format("the first barracks is {}% of the way, attack at {}", percent,
                      cycle_of(game.stormed_by(4)))};
}

/// At least two towers at home if the enemy's soldiers set out, none before that, and none if they
/// never do.
Verdict rush_towers(const Game& game) {
  const auto set_out = std::find_if(game.views.begin(), game.views.end(), [&](const View& view) {
    return game::count_if(view.enemies(), [&](const Unit& unit) {
             return view.type(unit).is_soldier() && !unit.idle() &&
                    steps(unit.tile, game.enemy) > 8;
           }) >= 2;
  });
  const auto towers = game.made("tower");
  if (game.trace.header.players[1].player == "idle")
    return {towers.empty(), fmt::format("{} towers, and no rush", towers.size())};
  return {set_out != game.views.end() && towers.size() >= 2 && towers[0].second > &*set_out &&
              game.on_our_half(towers[1].first->tile),
          fmt::format("{} towers from {}, and the enemy set out at {}", towers.size(),
                      towers.empty() ? -1 : cycle_of(towers[0].second),
                      set_out != game.views.end() ? cycle_of(&*set_out) : -1)};
}

/// While the army is in the enemy's base, at least three archers are within 9 tiles of our mine.
Verdict mine_guard(const Game& game) {
  const View* attack = game.stormed_by(6);
  if (attack == nullptr) return {false, "no attack"};
  const int guards =
      game::count_if(game.soldiers_near(game.mine_by(game.home).center(), 9, *attack),
                     [&](const Unit& unit) { return game.is(unit, "ranged"); });
  return {guards >= 3,
          fmt::format("{} archers by the mine during the attack at {}", guards, cycle_of(attack))};
}

/// Eight soldiers are within 26 tiles of the enemy's hall for 45 seconds before six go in.
Verdict siege(const Game& game) {
  const View* attack = game.stormed_by(6);
  if (attack == nullptr) return {false, "no attack"};
  const View* camp = attack;
  while (camp != game.views.data() && game.soldiers_near(game.enemy, 26, camp[-1]).size() >= 8)
    --camp;
  const int seconds = (cycle_of(attack) - cycle_of(camp)) / 30;
  return {seconds >= 45, fmt::format("it stood before the base for {} s", seconds)};
}

/// At least four footmen, at least eight knights, and no more than two footmen after the first
/// knight.
Verdict to_knights(const Game& game) {
  const auto footmen = game.made("melee");
  const auto knights = game.made("cavalry");
  const auto late = std::count_if(footmen.begin(), footmen.end(), [&](const auto& one) {
    return !knights.empty() && one.second > knights[0].second;
  });
  return {footmen.size() >= 4 && knights.size() >= 8 && late <= 2,
          fmt::format("{} footmen, {} of them after the first of {} knights", footmen.size(), late,
                      knights.size())};
}

}  // namespace

Verdict judge(const std::string& strategy, const traces::Trace& trace, const game::Rules& rules) {
  static const std::map<std::string, Verdict (*)(const Game&)> judges{
      {"tower-rush", tower_rush},
      {"harass", harass},
      {"counter-air", counter_air},
      {"counter-land", counter_air},
      {"farm-wall", farm_wall},
      {"worker-rush", worker_rush},
      {"fast-expand", fast_expand},
      {"pincer", pincer},
      {"forward-barracks", forward_barracks},
      {"rush-towers", rush_towers},
      {"mine-guard", mine_guard},
      {"siege", siege},
      {"to-knights", to_knights},
  };
  return support::look_up(judges, strategy, "strategy")(Game(trace, rules));
}

}  // namespace jalad::bench
