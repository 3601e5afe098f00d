#include "arena/arena.h"

#include "arena/match/builtin_stage.h"
#include "arena/match/outside_player.h"
#include "arena/opponents/model.h"
#include "arena/opponents/players.h"
#include "arena/table.h"
#include "arena/teaching/lessons.h"
#include "planexec/agent/agent.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/greeting.h"
#include "stratagus_bridge/script_name.h"

namespace jalad::arena {
namespace {

using support::InputError;

/// A game that an engine can be started on, to ask it something.
game::Setup any_setup() {
  return {wargus_files::find_map(wargus_files::bundled_maps().at(0), {}), {{{0, ""}, {1, ""}}}};
}

}  // namespace

std::shared_ptr<const reflexes::Program> compiled(const reflexes::ReflexConfig& config,
                                                  const game::Rules& rules) {
  return config.enabled ? std::make_shared<reflexes::Program>(config, behaviors::Vocabulary(rules))
                        : nullptr;
}

Arena::Arena(const game::Rules& rules, Venue venue)
    : rules_(rules),
      venue_(std::move(venue)),
      engine_(known_engines().get(venue_.engine)),
      reflexes_(compiled(venue_.config.reflexes, rules)),
      stage_(std::make_shared<BuiltinStage>(rules, venue_.cache)) {
  venue_.config.planner.retrieval.engine = venue_.engine;
  if (!venue_.learn) return;
  if (venue_.case_base.empty())
    throw InputError("--learn needs --casebase, to say where the episodes go");
  auto& exploration = venue_.config.planner.retrieval.exploration;
  exploration = std::max(exploration, venue_.config.experience.exploration);
}

std::string Arena::engine_name() const {
  return engine_->require_installed ? make_engine(any_setup())->name() : venue_.engine;
}

std::vector<std::string> Arena::stock_ais() const { return make_engine(any_setup())->stock_ais(); }

EngineContext Arena::engine_context() const {
  return {rules_, venue_.stratagus, maps_, [this](const std::string& warning) {
            const std::scoped_lock lock(mutex_);
            if (venue_.warn && warnings_.insert(warning).second) venue_.warn(warning);
          }};
}

void Arena::require(bool Abilities::*ability, std::string_view need) const {
  if (!(engine_->can.*ability)) throw InputError("{} --engine {}", need, engine_that_can(ability));
}

std::unique_ptr<game::Engine> Arena::make_engine(const game::Setup& setup) const {
  return start_engine(setup, engine_context());
}

std::unique_ptr<game::Engine> Arena::start_engine(const game::Setup& setup,
                                                  const EngineContext& context) const {
  const auto unknown_player = [](const std::string& name, const std::vector<std::string>& stock) {
    auto players = opponents::player_names();
    players.insert(players.begin(), {agent_name, human_name});
    players.insert(players.end(), stock.begin(), stock.end());
    return support::unknown("player", name, players);
  };
  for (const auto& seat : setup.all_seats()) {
    if (seat.stock_ai.empty() || engine_->can.stock_ais) continue;
    if (seat.stock_ai.starts_with(stratagus_bridge::script_prefix))
      require(&Abilities::stock_ais, seat.stock_ai + " is an AI script for Wargus, so it needs");
    const bool modelled = game::contains(opponents::bundled_models(), seat.stock_ai);
    throw InputError(
        "{} (a stock AI needs --engine {}){}", unknown_player(seat.stock_ai, {}),
        engine_that_can(&Abilities::stock_ais),
        modelled ? fmt::format("; {}{} is a model of it", opponents::model_prefix, seat.stock_ai)
                 : "");
  }
  try {
    return engine_->start(setup, context);
  } catch (const stratagus_bridge::UnknownAi& error) {
    throw InputError("{}", unknown_player(error.name, error.known));
  }
}

std::shared_ptr<const planexec::Knowledge> Arena::knowledge(const std::string& player) {
  if (player != agent_name && !player.starts_with(case_base_prefix)) return nullptr;
  if (player == case_base_prefix) throw InputError("name a file after '{}'", case_base_prefix);
  const support::Path case_base = player == agent_name
                                      ? venue_.case_base
                                      : support::Path(player.substr(case_base_prefix.size()));
  const std::scoped_lock lock(mutex_);
  auto& known = knowledge_[case_base];
  if (!known) known = prepare(load_cases(case_base, rules_, *venue_.features()));
  return known;
}

std::shared_ptr<const opponents::Model> Arena::model(
    const std::string& player, std::shared_ptr<const opponents::Model> given) {
  const std::scoped_lock lock(mutex_);
  auto& known = models_[player];
  if (given) known = std::move(given);
  if (!known)
    known = std::make_shared<opponents::Model>(
        opponents::Model::load(player.substr(opponents::model_prefix.size()), rules_));
  return known;
}

void Arena::remember(const std::vector<casebase::NewEpisode>& episodes, const std::string& batch) {
  casebase::Store store(venue_.case_base, casebase::Store::Access::write);
  store.transaction([&] {
    if (batch.empty() || store.add_batch(batch))
      store.add_episodes(episodes, venue_.config.experience.most_episodes);
  });
  const std::scoped_lock lock(mutex_);
  knowledge_.erase(venue_.case_base);
}

std::unique_ptr<game::Player> Arena::make_agent(std::shared_ptr<const planexec::Knowledge> known,
                                                int seed) const {
  return std::make_unique<agent::Agent>(std::move(known), venue_.config.tactics, seed, reflexes_);
}

behaviors::Library Arena::own_goals() const {
  if (venue_.case_base.empty()) return {};
  const casebase::Store store(venue_.case_base, casebase::Store::Access::read);
  return {store.snapshot(behaviors::Vocabulary(rules_)).goals};
}

std::unique_ptr<game::Player> Arena::make_player(const std::string& name, int seed,
                                                 std::optional<int> difficulty,
                                                 const SavedPlayer* saved) {
  if (name.empty()) throw InputError("a player's name is empty");
  if (is_outside(name)) {
    behaviors::Vocabulary words(rules_);
    for (const auto& goal : own_goals().goals) words.add(goal);
    return std::make_unique<OutsidePlayer>(name, seed, venue_.outside, std::move(words));
  }
  if (name.starts_with(opponents::model_prefix)) {
    // A saved one has its timetable with it.
    auto mimic = opponents::make_mimic(saved != nullptr ? opponents::Timetable()
                                                        : model(name)->at(difficulty));
    if (saved != nullptr) mimic->restore(saved->state);
    return mimic;
  }
  auto known = saved != nullptr && !saved->cases.empty() ? prepare(saved->snapshot(rules_))
                                                         : knowledge(name);
  std::unique_ptr<game::Player> player;
  try {
    player = known ? make_agent(std::move(known), seed) : opponents::make_player(name, seed);
  } catch (const InputError& error) {
    if (name == agent_name) throw;
    throw InputError("{}: {}", name, error.what());
  }
  if (player && saved != nullptr) player->restore(saved->state);
  return player;
}

}  // namespace jalad::arena
