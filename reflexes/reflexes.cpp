#include "reflexes/reflexes.h"

#include "behaviors/unit_class.h"
#include "game/spatial.h"
#include "reflexes/lap.h"
#include "support/fields.h"

namespace jalad::reflexes {
namespace {

enum class Act { work, repair, flee, answer, rally, succeed, fail };
constexpr auto names(Act /*tag*/) {
  return std::array{"work", "repair", "flee", "answer", "rally", "succeed", "fail"};
}
/// They follow the sensors in a repertoire.
constexpr std::array constant_senses{"fail", "succeed"};
/// Finding a worker its way back takes a search.
constexpr int most_returned = 3;

std::vector<behaviors::Call> every_reading(const behaviors::Vocabulary& vocabulary) {
  using Argument = behaviors::Sensor::Argument;
  std::vector<behaviors::Call> calls;
  const auto units = behaviors::UnitClass::known(vocabulary.rules());
  for (const auto& [name, sensor] : vocabulary.sensors()) {
    if (sensor.argument == Argument::none) calls.push_back({name});
    if (sensor.argument == Argument::units) {
      for (const auto& word : units) calls.push_back({name, {word}});
    }
    if (sensor.argument == Argument::resource) {
      for (const auto* word : names(game::Resource{})) calls.push_back({name, {word}});
    }
  }
  return calls;
}

Repertoire with_lua(const behaviors::Vocabulary& vocabulary, const LuaModule::Source& lua) {
  auto all = standard_repertoire(vocabulary);
  const auto own = LuaModule::list(lua);
  for (const auto& [list, more] : {std::pair{&all.senses, &own.senses}, {&all.acts, &own.acts}}) {
    for (const auto& name : *more) {
      if (game::contains(*list, name))
        throw support::InputError("{}: Jalad has a '{}' already; give yours another name", lua.name,
                                  name);
      list->push_back(name);
    }
  }
  return all;
}

Plan runnable(const std::string& text, const std::string& source) {
  auto plan = parse_plan(text, source);
  if (!plan.collection)
    throw support::InputError("{}:1:1: the plan has no drive collection, so nothing would run",
                              source);
  return plan;
}

}  // namespace

Repertoire standard_repertoire(const behaviors::Vocabulary& vocabulary) {
  Repertoire all;
  for (const auto& [name, arguments] : every_reading(vocabulary))
    all.senses.push_back(arguments.empty() ? name : name + "-" + behaviors::word(arguments[0]));
  all.senses.insert(all.senses.end(), constant_senses.begin(), constant_senses.end());
  for (const auto* name : names(Act{})) all.acts.emplace_back(name);
  return all;
}

Program::Program(const ReflexConfig& chosen, behaviors::Vocabulary words, const std::string& source)
    : config(chosen),
      vocabulary(std::move(words)),
      lua{lua_beside(source).string(), chosen.lua},
      sensors(every_reading(vocabulary)),
      repertoire(with_lua(vocabulary, lua)),
      posh(runnable(chosen.plan, source), repertoire, source) {}

/// The reflexes' senses and acts in one beat.
class Reflexes::Beat : public Body {
 public:
  Beat(Reflexes& self, Moment& now, traces::Events& events)
      : self_(self), program_(*self.program_), now_(now), events_(events) {}

  std::variant<double, std::string> sense(std::size_t index) override {
    const auto sensors = program_.sensors.size();
    if (index >= sensors + constant_senses.size())
      return self_.lua_.call(program_.lua, "senses", program_.repertoire.senses[index],
                             program_.vocabulary, now_);
    if (index >= sensors) return static_cast<double>(index - sensors);
    // The state stands still within a beat.
    if (!read_.contains(index))
      read_[index] = program_.vocabulary.read(program_.sensors[index], now_.view);
    return read_[index];
  }

  bool act(std::size_t index, const std::string& drive, const std::string& origin) override {
    now_.origin = origin;
    const auto& name = program_.repertoire.acts[index];
    const bool succeeded = index < names(Act{}).size()
                               ? run(static_cast<Act>(index))
                               : self_.lua_.call(program_.lua, "acts", name, program_.vocabulary,
                                                 now_) != std::variant<double, std::string>(0.0);
    events_.emplace_back(traces::DriveFired{drive, name, succeeded});
    return succeeded;
  }

 private:
  bool run(Act act) {
    switch (act) {
      case Act::work: return self_.chores_.work(now_);
      case Act::repair: return self_.chores_.repair(now_);
      case Act::flee: return self_.alarm_.flee(now_);
      case Act::answer: return self_.alarm_.answer(now_);
      case Act::rally: return self_.alarm_.rally(now_);
      default: return act == Act::succeed;
    }
  }

  Reflexes& self_;
  const Program& program_;
  Moment& now_;
  traces::Events& events_;
  std::map<std::size_t, double> read_;
};

std::vector<game::Command> Reflexes::act(const game::View& view, const game::Claims& claims,
                                         traces::Events& events) {
  Moment now{view, claims, loans_};
  if (program_) {
    Beat beat(*this, now, events);
    for (int i = 0; i < program_->config.cycles && program_->posh.cycle(drives_, view.now(), beat);
         ++i)
      continue;
  }

  now.origin = "returned";
  int returned = 0;
  std::erase_if(loans_, [&](const auto& entry) {
    const auto* unit = view.find(entry.first);
    if (unit == nullptr) return true;
    const auto& [until, gathered] = entry.second;
    if (view.now() < until || (gathered && ++returned > most_returned)) return false;
    if (gathered && now.can_order(*unit)) {
      if (auto order = game::harvest_order(view, *unit, *gathered)) now.order(std::move(*order));
    }
    return true;
  });
  return std::move(now.commands);
}

void Reflexes::revise(std::shared_ptr<const Program> program) {
  program_ = std::move(program);
  drives_.clear();
  lua_ = {};
}

std::set<game::UnitId> Reflexes::borrowed() const {
  std::set<game::UnitId> units;
  for (const auto& entry : loans_) units.insert(entry.first);
  return units;
}

}  // namespace jalad::reflexes
