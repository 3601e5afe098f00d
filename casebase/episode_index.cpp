#include "casebase/episode_index.h"

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace jalad::casebase {
namespace {

/// The place of a value in a list, to which it is added if need be.
template <class Value>
std::size_t place_in(std::vector<Value>& list, const Value& value) {
  const std::size_t place = std::find(list.begin(), list.end(), value) - list.begin();
  if (place == list.size()) list.push_back(value);
  return place;
}

}  // namespace

EpisodeIndex::EpisodeIndex(const Snapshot& cases, const Features& features,
                           const RetrievalConfig& config)
    : NearestEpisodes(cases, features, config) {
  for (std::size_t index = 0; index < cases.cases.size(); ++index) {
    const auto& behavior = cases.cases[index].behavior;
    auto& shelf = shelves_[behavior.goal.name];
    std::map<std::size_t, Block> blocks;
    for (auto place = static_cast<std::uint32_t>(behavior.episodes.size()); place-- > 0;) {
      const auto& episode = behavior.episodes[place];
      const auto values = assessment_.values(episode.situation);
      Kind kind{assessment_.phase(episode.situation)};
      for (const auto& value : values) kind.present.push_back(value.has_value());
      const auto number = place_in(shelf.kinds, kind);
      auto& block = blocks.try_emplace(number, Block{number}).first->second;
      for (const auto& chunk : pack(values, assessment_.weights(behavior.goal.name, kind.phase)))
        block.levels.push_back(chunk);
      block.entries.push_back({static_cast<std::uint32_t>(place_in(shelf.goals, episode.goal)),
                               place, episode.outcome});
    }
    auto& holder = shelf.holders.emplace_back(Holder{index});
    for (auto& entry : blocks) holder.blocks.push_back(std::move(entry.second));
  }
}

std::vector<EpisodeIndex::Chunk> EpisodeIndex::pack(const std::vector<std::optional<int>>& values,
                                                    const std::vector<double>& weights) const {
  constexpr auto size = sizeof(Chunk);
  std::vector<Chunk> chunks((values.size() + size - 1) / size);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i])
      chunks[i / size][i % size] = level(*values[i], assessment_.scales()[i], weights[i]);
  }
  return chunks;
}

EpisodeIndex::Probe EpisodeIndex::probe(const Query& query, const Kind& kind) const {
  const auto values = assessment_.values(query.situation);
  const auto& weights = assessment_.weights(query.goal.name, kind.phase);
  Probe made{.levels = pack(values, weights),
             .same_phase = kind.phase == assessment_.phase(query.situation)};
  made.mask.resize(made.levels.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool compared = values[i] && kind.present[i];
    made.spans += compared ? span(weights[i]) : 0;
    made.mask[i / sizeof(Chunk)][i % sizeof(Chunk)] = compared ? UINT8_MAX : 0;
    if (!compared) made.levels[i / sizeof(Chunk)][i % sizeof(Chunk)] = 0;
  }
  return made;
}

void EpisodeIndex::search(const Block& block, const Probe& probe,
                          const std::vector<double>& goal_similarities,
                          std::vector<Neighbor>& nearest) const {
  const auto* chunk = block.levels.data();
  for (const auto& entry : block.entries) {
    int distance = 0;
    for (std::size_t i = 0; i < probe.levels.size(); ++i, ++chunk) {
#pragma GCC unroll 0  // Unrolled, it would not become one instruction.
      for (std::size_t j = 0; j < sizeof(Chunk); ++j) {
        const std::uint8_t own = (*chunk)[j] & probe.mask[i][j];
        distance += std::abs(own - probe.levels[i][j]);
      }
    }
    const Neighbor neighbor{probe.same_phase,
                            relevance(goal_similarities[entry.goal], distance, probe.spans),
                            entry.place, entry.outcome};
    if (std::ssize(nearest) < config_.episodes) {
      nearest.push_back(neighbor);
    } else if (nearest.empty() || !(neighbor > nearest.back())) {
      continue;
    }
    auto place = nearest.end() - 1;
    for (; place != nearest.begin() && neighbor > *(place - 1); --place) *place = *(place - 1);
    *place = neighbor;
  }
}

std::vector<Score> EpisodeIndex::scores(const Query& query) const {
  const auto named = shelves_.find(query.goal.name);
  if (named == shelves_.end()) return {};
  const auto& shelf = named->second;
  std::vector<double> goal_similarities;
  goal_similarities.reserve(shelf.goals.size());
  for (const auto& goal : shelf.goals)
    goal_similarities.push_back(goal_similarity(goal, query.goal));
  std::vector<Probe> probes;
  probes.reserve(shelf.kinds.size());
  for (const auto& kind : shelf.kinds) probes.push_back(probe(query, kind));

  std::vector<Score> found;
  std::vector<Neighbor> nearest;
  for (const auto& [index, blocks] : shelf.holders) {
    if (!match(cases_.cases[index].behavior.goal, query.goal)) continue;
    nearest.clear();
    for (const bool same_phase : {true, false}) {
      if (std::ssize(nearest) >= config_.episodes) break;
      for (const auto& block : blocks) {
        if (probes[block.kind].same_phase == same_phase)
          search(block, probes[block.kind], goal_similarities, nearest);
      }
    }
    found.push_back(score(index, nearest, query));
  }
  return found;
}

}  // namespace jalad::casebase
