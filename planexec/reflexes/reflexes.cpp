#include "planexec/reflexes/reflexes.h"

#include "game/spatial.h"

namespace jalad::reflexes {
namespace {

/// Finding a worker its way back takes a search.
constexpr int most_returned = 3;
/// A beat seldom reads more.
constexpr std::size_t few_sensors = 8;

}  // namespace

/// The reflexes' senses and acts in one beat.
class Reflexes::Beat : public Body {
 public:
  Beat(Reflexes& self, Moment& now, traces::Events& events)
      : self_(self), program_(*self.program_), now_(now), events_(events) {}

  std::variant<double, std::string> sense(std::size_t index) override {
    return sense_with(index, {});
  }
  bool act(std::size_t index, const std::string& drive, const std::string& origin) override {
    return act_with(index, {}, drive, origin);
  }

  std::variant<double, std::string> sense_with(std::size_t index,
                                               const Arguments& arguments) override {
    const auto sensors = program_.sensors.size();
    if (index >= sensors + constant_senses.size())
      return self_.lua_.call_with(program_.lua, "senses", program_.repertoire.senses[index],
                                  arguments, program_.vocabulary, now_);
    if (index >= sensors) return static_cast<double>(index - sensors);
    // The state stands still within a beat.
    for (const auto& [sensor, value] : read_) {
      if (sensor == index) return static_cast<double>(value);
    }
    read_.reserve(few_sensors);
    read_.emplace_back(index, program_.vocabulary.read_sensor(program_.sensors[index], now_.view));
    return static_cast<double>(read_.back().second);
  }

  bool act_with(std::size_t index, const Arguments& arguments, const std::string& drive,
                const std::string& origin) override {
    now_.origin = origin;
    const auto& name = program_.repertoire.acts[index];
    const bool succeeded =
        index < names(Act{}).size()
            ? run(static_cast<Act>(index))
            : self_.lua_.call_with(program_.lua, "acts", name, arguments, program_.vocabulary,
                                   now_) != std::variant<double, std::string>(0.0);
    events_.emplace_back(traces::DriveFired{drive, name, succeeded});
    return succeeded;
  }

 private:
  bool run(Act act) {
    switch (act) {
      case Act::work: return self_.chores_.work(now_, self_.wanted_);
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
  std::vector<std::pair<std::size_t, int>> read_;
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
