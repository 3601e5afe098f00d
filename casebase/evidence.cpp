#include "casebase/evidence.h"

#include <algorithm>
#include <map>

#include "behaviors/print.h"
#include "game/engine.h"
#include "support/hash.h"
#include "support/text.h"

namespace jalad::casebase {
namespace {

constexpr double other_engine_weight = 0.5;
constexpr double weight_beside_trials = 0.2;

/// Without its version.
std::string situation_key(const behaviors::Episode& episode, bool shown) {
  support::Hash hash;
  hash.add(to_text(episode.goal)).add(game::registered_name(episode.engine)).add(shown ? 1 : 0);
  for (const auto& [name, value] : episode.situation) hash.add(name).add(value);
  return hash.hex();
}

}  // namespace

std::vector<Testimony> plain_evidence(const behaviors::Behavior& behavior) {
  std::vector<Testimony> all;
  all.reserve(behavior.episodes.size());
  for (const auto& episode : behavior.episodes) all.push_back({&episode, episode.outcome});
  return all;
}

std::vector<Testimony> weighed_evidence(const behaviors::Behavior& behavior,
                                        const std::string& engine) {
  const auto& episodes = behavior.episodes;
  const bool tried = std::any_of(episodes.begin(), episodes.end(), [](const auto& episode) {
    return !episode.trial_against.empty();
  });
  // Release 1 did not say where an episode came from, but its demonstrations' mostly came first.
  const auto first_played = behavior.demonstration.empty() ? 0 : 1 + behavior.also_shown.size();
  std::vector<Testimony> all;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < episodes.size(); ++i) {
    const auto& episode = episodes[i];
    const bool shown =
        !episode.demonstration.empty() || (episode.engine.empty() && i < first_played);
    double weight = episode.outcome > 0.5 ? episode.opposition.value_or(1) : 1;
    if (shown && tried) weight *= weight_beside_trials;
    if (!shown && !engine.empty() && !episode.engine.empty() &&
        game::registered_name(episode.engine) != game::registered_name(engine))
      weight *= other_engine_weight;
    if (weight <= 0) continue;
    const auto [place, fresh] = places.try_emplace(situation_key(episode, shown), all.size());
    auto& one = fresh ? all.emplace_back(Testimony{nullptr, 0, 0, 0, shown}) : all[place->second];
    one.episode = &episode;
    one.games += weight;
    one.outcome += (episode.outcome - one.outcome) * weight / one.games;
    one.weight = std::max(one.weight, weight);
  }
  return all;
}

}  // namespace jalad::casebase
