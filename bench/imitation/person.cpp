#include "bench/imitation/person.h"

#include <algorithm>

#include "behaviors/unit_class.h"
#include "game/legality.h"
#include "game/survey.h"

namespace jalad::bench {
namespace {

using game::OrderKind;
using game::Tile;
using game::Unit;

constexpr std::size_t selection = 9;
constexpr int misclick_odds = 10;

}  // namespace

Person::Person(opponents::Strategy economy, Script script, int seed)
    : economy_(economy, seed),
      script_(std::move(script)),
      random_{static_cast<std::uint64_t>(seed)} {
  economy.first_wave = game::most_food;
  economy_.commander = opponents::Commander(economy);
}

std::vector<game::Command> Person::act(const game::View& view) {
  view_ = &view;
  auto commands = economy_.act(view);
  std::erase_if(commands, [&](game::Command& command) {
    auto& order = command.order;
    std::erase_if(order.actors,
                  [&](game::UnitId id) { return game::contains(taken_, id) || id == builder_; });
    return order.actors.empty() ||
           (order.product && (saving_ || (shuns && shuns(view.rules().role_of(*order.product)))));
  });
  if (view.now() >= next_click_) {
    next_click_ = view.now() + game::beat * (1 + random_.below(4));
    if (clicks_.empty()) script_(*this, view);
    if (!clicks_.empty()) {
      commands.push_back({clicks_.front()});
      clicks_.pop_front();
      std::erase_if(commands.back().order.actors,
                    [&](game::UnitId id) { return view.find(id) == nullptr; });
      if (commands.back().order.actors.empty()) commands.pop_back();
    }
  }
  for (auto& command : commands) command = {command.order, "script"};
  return commands;
}

Person::Ids Person::spare(const std::string& units) const {
  return game::ids(game::only(behaviors::UnitClass(view_->rules(), units).own(*view_),
                              [&](const Unit& unit) { return !game::contains(taken_, unit.id); }));
}

Person::Ids Person::take(const std::string& units, std::size_t count) {
  auto chosen = spare(units);
  chosen.resize(std::min(count, chosen.size()));
  taken_.insert(taken_.end(), chosen.begin(), chosen.end());
  return chosen;
}

int Person::alive(const Ids& units) const {
  return game::count_if(view_->own(),
                        [&](const Unit& unit) { return game::contains(units, unit.id); });
}

int Person::near(const Ids& units, Tile tile) const {
  return game::count_if(view_->own(), [&](const Unit& unit) {
    return game::contains(units, unit.id) && steps(unit.tile, tile) <= 5;
  });
}

void Person::click(OrderKind kind, const Ids& units, std::optional<Tile> tile) {
  const auto& terrain = view_->terrain();
  const auto off = [&](int most) {
    const auto shifted = [&](int at, int side) {
      return std::clamp(at + random_.below(2 * most + 1) - most, 0, side - 1);
    };
    return tile ? std::optional(
                      Tile{shifted(tile->x, terrain.width()), shifted(tile->y, terrain.height())})
                : tile;
  };
  for (std::size_t first = 0; first < units.size(); first += selection) {
    const Ids some(units.begin() + first,
                   units.begin() + std::min(units.size(), first + selection));
    if (tile && random_.one_in(misclick_odds)) clicks_.push_back({OrderKind::move, some, off(25)});
    clicks_.push_back({kind, some, off(2)});
  }
}

int Person::build(const char* role, int count, Tile tile) {
  const auto& view = *view_;
  const auto type = view.require(role);
  const int present = game::count_if(
      view.own(), [&](const Unit& unit) { return view.rules().is_a(unit.type, type); });
  const Unit* builder = builder_ ? view.find(*builder_) : nullptr;
  saving_ = present < count;
  if (!saving_ && builder != nullptr && builder->idle()) builder_.reset();
  if (!saving_ || (builder != nullptr && !builder->idle()) ||
      !view.me().stock.covers(view.rules()[type].cost))
    return present;
  if (builder == nullptr) {
    builder = game::least(game::only(view.own(),
                                     [&](const Unit& unit) {
                                       return view.type(unit).is_worker() && !view.inside(unit);
                                     }),
                          [&](const Unit& unit) { return steps(unit.tile, tile); });
  }
  const game::Survey survey(view);
  std::optional<Tile> site;
  game::Box{tile}.grown(6).for_each([&](Tile corner) {
    const game::Box place{corner, view.rules()[type].size};
    if (survey.good_site(type, corner) && !survey.crowded(place) &&
        (!site || steps(corner, tile) < steps(*site, tile)))
      site = corner;
  });
  if (builder == nullptr || !site) return present;
  builder_ = builder->id;
  clicks_.push_back(
      {.kind = OrderKind::build, .actors = {builder->id}, .tile = site, .product = type});
  return present;
}

void Person::upgrade(const char* role) {
  const auto& view = *view_;
  const auto type = view.require(role);
  for (const Unit* unit : view.own()) {
    if (!unit->idle() || !game::contains(view.rules().makers(type), unit->type)) continue;
    saving_ = true;
    if (view.me().stock.covers(view.rules()[type].cost))
      return clicks_.push_back({.kind = OrderKind::upgrade, .actors = {unit->id}, .product = type});
  }
}

void Person::press_on(const Ids& first, std::size_t wave) {
  const auto& view = *view_;
  if (attackers_.empty()) attackers_ = first;
  if (spare("army").size() >= wave) {
    const auto more = take("army", game::most_food);
    attackers_.insert(attackers_.end(), more.begin(), more.end());
  }
  const auto idle = game::only(view.own(), [&](const Unit& unit) {
    return unit.idle() && game::contains(attackers_, unit.id);
  });
  const Unit* victim = idle.empty() ? nullptr : nearest_victim(view, *idle.back(), view.enemies());
  if (victim != nullptr) click(OrderKind::attack, game::ids(idle), victim->tile);
}

}  // namespace jalad::bench
