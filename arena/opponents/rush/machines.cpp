#include "arena/opponents/rush/camp.h"
#include "arena/opponents/rush/ways.h"
#include "planexec/tactics/machine.h"

namespace jalad::opponents {

namespace {

enum class State {
  born,
  mine,
  cut,
  build,
  rest,
  train,
  guard,
  defend,
  attack,
#ifndef BEFORE_ESCAPE
  escape,
#endif
};
using Next = std::optional<State>;

struct Self {
  Camp& camp;
  const game::Unit& unit;
};

Next leave_born(Self& self) {
  if (self.camp.is_worker(self.unit)) return State::mine;
  if (self.camp.is_soldier(self.unit)) return State::guard;
  return State::rest;
}

Next leave_mine(Self& self) {
#ifndef BEFORE_ESCAPE
  if (self.camp.in_danger(self.unit)) return State::escape;
#endif
  if (self.camp.can_build(self.unit)) return State::build;
  if (self.camp.should_cut(self.unit)) return State::cut;
  return {};
}

Next leave_cut(Self& self) {
#ifndef BEFORE_ESCAPE
  if (self.camp.in_danger(self.unit)) return State::escape;
#endif
  if (self.camp.can_build(self.unit)) return State::build;
  if (!self.camp.should_cut(self.unit)) return State::mine;
  return {};
}

Next leave_build(Self& self) {
#ifndef BEFORE_ESCAPE
  if (self.camp.in_danger(self.unit)) return State::escape;
#endif
  if (self.camp.is_building_something(self.unit) || self.camp.can_build(self.unit)) return {};
  return self.camp.should_cut(self.unit) ? State::cut : State::mine;
}

#ifndef BEFORE_ESCAPE
Next leave_escape(Self& self) {
  if (self.camp.in_danger(self.unit)) return {};
  if (self.camp.can_build(self.unit)) return State::build;
  return self.camp.should_cut(self.unit) ? State::cut : State::mine;
}

void escape(Self& self) { self.camp.escape(self.unit); }
#endif

Next leave_rest(Self& self) { return self.camp.can_train(self.unit) ? Next(State::train) : Next(); }

Next leave_train(Self& self) { return self.camp.can_train(self.unit) ? Next() : Next(State::rest); }

Next leave_guard(Self& self) {
  if (self.camp.raided()) return State::defend;
  if (self.camp.wave_ready()) return State::attack;
  return {};
}

Next leave_defend(Self& self) { return self.camp.raided() ? Next() : Next(State::guard); }

void mine(Self& self) { self.camp.mine(self.unit); }
void cut(Self& self) { self.camp.cut(self.unit); }
void build(Self& self) { self.camp.build(self.unit); }
void train(Self& self) { self.camp.train(self.unit); }
void defend(Self& self) { self.camp.defend(self.unit); }
void attack(Self& self) { self.camp.attack(self.unit); }

}  // namespace

std::vector<game::Command> RushByMachines::act(const game::View& view) {
  static const tactics::Chart<State, Self> chart({
      {State::born, {}, leave_born},
      {State::mine, {}, leave_mine, mine},
      {State::cut, {}, leave_cut, cut},
      {State::build, {}, leave_build, build},
      {State::rest, {}, leave_rest},
      {State::train, {}, leave_train, train},
      {State::guard, {}, leave_guard},
      {State::defend, {}, leave_defend, defend},
      {State::attack, {}, nullptr, attack},
#ifndef BEFORE_ESCAPE
      {State::escape, {}, leave_escape, escape},
#endif
  });
  Camp camp(works, view);
  for (const auto* unit : view.own()) {
    Self self{camp, *unit};
    int& stored = states[unit->id];
    auto state = static_cast<State>(stored);
    chart.step(state, self);
    stored = static_cast<int>(state);
  }
  return camp.commands();
}

}  // namespace jalad::opponents
