#include "arena/match/handicap_stage.h"

#include "arena/opponents/players.h"
#include "simulator/simulator.h"
#include "support/fields.h"
#include "support/hash.h"

namespace jalad::arena {

HandicapStage::HandicapStage(std::shared_ptr<const agent::Stage> fair, const game::Rules& rules,
                             int difficulty)
    : fair_(std::move(fair)), rules_(rules), difficulty_(difficulty) {}

agent::Playing HandicapStage::start(const game::Position& position, int seed) const {
  auto playing = fair_->start(position, seed);
  dynamic_cast<simulator::Simulator&>(*playing.engine).set_difficulty(difficulty_);
  return playing;
}

traces::Rehearsal HandicapStage::opening(const std::string& key,
                                         const std::function<traces::Rehearsal()>& rehearse) const {
  auto hash = support::Hash().add(key).add(difficulty_);
  for (const auto& [name, timetable] : timetables())
    hash.add(name).add(support::to_json(timetable).dump());
  return fair_->opening(hash.hex(), rehearse);
}

std::vector<agent::Double> HandicapStage::doubles() const {
  std::vector<agent::Double> all;
  for (const auto& one : timetables())
    all.push_back(
        {one.first, [timetable = one.second] { return opponents::make_mimic(timetable); }});
  return all;
}

std::map<std::string, opponents::Timetable> HandicapStage::timetables() const {
  std::map<std::string, opponents::Timetable> found;
  for (const auto& name : opponents::bundled_models()) {
    try {
      auto timetable = opponents::Model::load(name, rules_).at(difficulty_);
      if (timetable.difficulty == difficulty_)
        found.emplace(std::string(opponents::model_prefix) + name, std::move(timetable));
    } catch (const support::InputError&) {
      // It makes something that these rules do not have.
    }
  }
  return found;
}

}  // namespace jalad::arena
