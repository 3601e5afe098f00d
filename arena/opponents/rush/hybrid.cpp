#include "arena/opponents/rush/camp.h"
#include "arena/opponents/rush/ways.h"
#include "planexec/tactics/machine.h"

namespace jalad::opponents {

namespace {

using game::Unit;

enum class State {
  rest,
  mine,
  cut,
  build,
  train,
  defend,
  attack,
#ifndef BEFORE_ESCAPE
  escape,
#endif
};

/// A later goal's plan overrules an earlier one's.
enum class Goal {
  work,
  build,
#ifndef BEFORE_ESCAPE
  protect,
#endif
  defend,
  attack,
};

struct Self {
  Camp& camp;
  const game::Unit& unit;
};

struct Staff {
  Camp& camp;
  std::map<game::UnitId, int>& states;

  [[nodiscard]] State of(const Unit& unit) const { return static_cast<State>(states[unit.id]); }
  void set(const Unit& unit, State state) const { states[unit.id] = static_cast<int>(state); }
};

bool has_units(Staff& staff) { return !staff.camp.view.own().empty(); }
bool building_due(Staff& staff) { return staff.camp.building_due(); }
bool raid_seen(Staff& staff) { return staff.camp.raided(); }
bool wave_ready(Staff& staff) { return staff.camp.wave_ready(); }

Outcome assign_work(Staff& staff) {
  for (const Unit* unit : staff.camp.view.own()) {
    if (staff.camp.is_worker(*unit))
      staff.set(*unit, staff.camp.should_cut(*unit) ? State::cut : State::mine);
    if (staff.camp.is_building(*unit)) staff.set(*unit, State::train);
  }
  return Outcome::done;
}

Outcome choose_builder(Staff& staff) {
  for (const Unit* unit : staff.camp.view.own()) {
#ifndef BEFORE_ESCAPE
    if (staff.camp.in_danger(*unit)) continue;
#endif
    if (!staff.camp.is_worker(*unit) || !staff.camp.can_build(*unit)) continue;
    staff.set(*unit, State::build);
    return Outcome::done;
  }
  return Outcome::failed;
}

#ifndef BEFORE_ESCAPE
Outcome protect_workers(Staff& staff) {
  for (const Unit* unit : staff.camp.view.own()) {
    if (staff.camp.is_worker(*unit) && staff.camp.in_danger(*unit)) staff.set(*unit, State::escape);
  }
  return Outcome::done;
}

void escape(Self& self) { self.camp.escape(self.unit); }
#endif

Outcome send_guards(Staff& staff) {
  for (const Unit* unit : staff.camp.view.own()) {
    if (staff.camp.is_soldier(*unit) && staff.of(*unit) != State::attack)
      staff.set(*unit, staff.camp.raided() ? State::defend : State::rest);
  }
  return staff.camp.raided() ? Outcome::running : Outcome::done;
}

Outcome launch_wave(Staff& staff) {
  for (const Unit* unit : staff.camp.view.own()) {
    if (staff.camp.is_soldier(*unit)) staff.set(*unit, State::attack);
  }
  return Outcome::done;
}

void mine(Self& self) { self.camp.mine(self.unit); }
void cut(Self& self) { self.camp.cut(self.unit); }
void build(Self& self) { self.camp.build(self.unit); }
void train(Self& self) { self.camp.train(self.unit); }
void defend(Self& self) { self.camp.defend(self.unit); }
void attack(Self& self) { self.camp.attack(self.unit); }

}  // namespace

std::vector<game::Command> RushByHybrid::act(const game::View& view) {
  static const Repertoire<Goal, Staff> repertoire(
      {
          {Goal::work, has_units},
          {Goal::build, building_due},
#ifndef BEFORE_ESCAPE
          {Goal::protect, raid_seen},
#endif
          {Goal::defend, raid_seen},
          {Goal::attack, wave_ready},
      },
      {
          {Goal::work, assign_work},
          {Goal::build, choose_builder},
#ifndef BEFORE_ESCAPE
          {Goal::protect, protect_workers},
#endif
          {Goal::defend, send_guards},
          {Goal::attack, launch_wave},
      });
  static const tactics::Chart<State, Self> chart({
      {State::rest},
      {State::mine, {}, nullptr, mine},
      {State::cut, {}, nullptr, cut},
      {State::build, {}, nullptr, build},
      {State::train, {}, nullptr, train},
      {State::defend, {}, nullptr, defend},
      {State::attack, {}, nullptr, attack},
#ifndef BEFORE_ESCAPE
      {State::escape, {}, nullptr, escape},
#endif
  });
  Camp camp(works, view);
  Staff staff{camp, states};
  repertoire.step(mind, staff);
  for (const Unit* unit : view.own()) {
    Self self{camp, *unit};
    auto state = staff.of(*unit);
    chart.step(state, self);
  }
  return camp.commands();
}

}  // namespace jalad::opponents
