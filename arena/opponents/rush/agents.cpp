#include "arena/opponents/rush/camp.h"
#include "arena/opponents/rush/ways.h"

namespace jalad::opponents {

namespace {

enum class Goal {
#ifndef BEFORE_ESCAPE
  escape,
#endif
  build,
  cut,
  mine,
  train,
  attack,
  defend,
};

struct Self {
  Camp& camp;
  const game::Unit& unit;
};

#ifndef BEFORE_ESCAPE
bool danger_seen(Self& self) {
  return self.camp.is_worker(self.unit) && self.camp.in_danger(self.unit);
}

Outcome escape(Self& self) {
  if (!self.camp.in_danger(self.unit)) return Outcome::done;
  self.camp.escape(self.unit);
  return Outcome::busy;
}
#endif

bool building_due(Self& self) {
  return self.camp.is_worker(self.unit) && self.camp.can_build(self.unit);
}
bool wood_short(Self& self) {
  return self.camp.is_worker(self.unit) && self.camp.should_cut(self.unit);
}
bool gold_wanted(Self& self) { return self.camp.is_worker(self.unit); }
bool recruit_due(Self& self) {
  return self.camp.is_building(self.unit) && self.camp.can_train(self.unit);
}
bool wave_ready(Self& self) { return self.camp.is_soldier(self.unit) && self.camp.wave_ready(); }
bool raid_seen(Self& self) { return self.camp.is_soldier(self.unit) && self.camp.raided(); }

Outcome build(Self& self) {
  if (!self.camp.is_building_something(self.unit) && !self.camp.can_build(self.unit))
    return Outcome::done;
  self.camp.build(self.unit);
  return Outcome::busy;
}

Outcome cut(Self& self) {
  if (!self.camp.should_cut(self.unit)) return Outcome::done;
  self.camp.cut(self.unit);
  return Outcome::busy;
}

Outcome mine(Self& self) {
  self.camp.mine(self.unit);
  return Outcome::busy;
}

Outcome train(Self& self) {
  self.camp.train(self.unit);
  return Outcome::done;
}

Outcome attack(Self& self) {
  self.camp.attack(self.unit);
  return Outcome::busy;
}

Outcome defend(Self& self) {
  self.camp.defend(self.unit);
  return Outcome::done;
}

}  // namespace

std::vector<game::Command> RushByAgents::act(const game::View& view) {
  static const Repertoire<Goal, Self> repertoire(
      {
#ifndef BEFORE_ESCAPE
          {Goal::escape, danger_seen},
#endif
          {Goal::build, building_due},
          {Goal::cut, wood_short},
          {Goal::mine, gold_wanted},
          {Goal::train, recruit_due},
          {Goal::attack, wave_ready},
          {Goal::defend, raid_seen},
      },
      {
#ifndef BEFORE_ESCAPE
          {Goal::escape, escape},
#endif
          {Goal::build, build},
          {Goal::cut, cut},
          {Goal::mine, mine},
          {Goal::train, train},
          {Goal::attack, attack},
          {Goal::defend, defend},
      });
  Camp camp(works, view);
  for (const auto* unit : view.own()) {
    Self self{camp, *unit};
    repertoire.step(minds[unit->id], self);
  }
  return camp.commands();
}

}  // namespace jalad::opponents
