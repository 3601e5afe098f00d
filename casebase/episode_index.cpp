#include "casebase/episode_index.h"

#include <algorithm>
#include <cstdlib>

namespace jalad::casebase {
namespace {

/// The place of a value in a list, to which it is added if need be.
template <class Value>
std::uint32_t place_in(std::vector<Value>& list, const Value& value) {
  const auto place =
      static_cast<std::uint32_t>(std::find(list.begin(), list.end(), value) - list.begin());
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
    auto& holder =
        shelf.holders.emplace_back(Holder{index, place_in(shelf.patterns, behavior.goal)});
    std::map<std::size_t, Block> blocks;
    for (auto place = static_cast<std::uint32_t>(evidence_[index].size()); place-- > 0;) {
      const auto& episode = *evidence_[index][place].episode;
      const auto values = assessment_.values(episode.situation);
      Kind kind{assessment_.phase(episode.situation)};
      for (const auto& value : values) kind.present.push_back(value.has_value());
      const auto number = place_in(shelf.kinds, kind);
      auto& block = blocks.try_emplace(number, Block{number}).first->second;
      for (const auto& chunk : pack(values, assessment_.weights(behavior.goal.name, kind.phase)))
        block.levels.push_back(chunk);
      block.entries.push_back({place_in(shelf.goals, episode.goal), place});
    }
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
  int spans = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool compared = values[i] && kind.present[i];
    spans += compared ? span(weights[i]) : 0;
    made.mask[i / sizeof(Chunk)][i % sizeof(Chunk)] = compared ? UINT8_MAX : 0;
    if (!compared) made.levels[i / sizeof(Chunk)][i % sizeof(Chunk)] = 0;
  }
  made.part = state_part(made.same_phase, spans);
  return made;
}

void EpisodeIndex::search(const Block& block, const Probe& probe,
                          const std::vector<Rank>& goal_parts, std::span<Rank> nearest) {
  const auto* chunk = block.levels.data();
  const auto [most, step] = probe.part;
  const std::span levels(probe.levels);
  const std::span mask(probe.mask);
  for (const auto& entry : block.entries) {
    int distance = 0;
    for (std::size_t i = 0; i < levels.size(); ++i, ++chunk) {
#pragma GCC unroll 1  // Unrolled, it would not become one instruction.
      for (std::size_t j = 0; j < sizeof(Chunk); ++j) {
        const std::uint8_t own = (*chunk)[j] & mask[i][j];
        distance += std::abs(own - levels[i][j]);
      }
    }
    const Rank rank = goal_parts[entry.goal] + most - step * distance + entry.place;
    if (rank <= nearest.back()) continue;
    // All the way along, since a branch that cannot be predicted costs more.
    for (auto i = nearest.size() - 1; i > 0; --i)
      nearest[i] = std::max(nearest[i], std::min(nearest[i - 1], rank));
    nearest[0] = std::max(nearest[0], rank);
  }
}

std::vector<Score> EpisodeIndex::scores(const Query& query) const {
  const auto named = shelves_.find(query.goal.name);
  if (named == shelves_.end()) return {};
  const auto& shelf = named->second;
  const auto each = [](const auto& items, const auto& change) {
    std::vector<decltype(change(items[0]))> changed;
    changed.reserve(items.size());
    for (const auto& item : items) changed.push_back(change(item));
    return changed;
  };
  const auto matches =
      each(shelf.patterns, [&](const auto& goal) { return match(goal, query.goal).has_value(); });
  const auto goal_parts =
      each(shelf.goals, [&](const auto& goal) { return goal_part(goal, query); });
  const auto probes = each(shelf.kinds, [&](const Kind& kind) { return probe(query, kind); });

  std::vector<Score> found;
  std::vector<Rank> nearest;
  for (const auto& [index, goal, blocks] : shelf.holders) {
    if (!matches[goal]) continue;
    nearest.assign(std::min<std::size_t>(evidence_[index].size(), config_.episodes), 0);
    for (const bool same_phase : {true, false}) {
      if (nearest.empty() || nearest.back() > 0) break;
      for (const auto& block : blocks) {
        if (probes[block.kind].same_phase == same_phase)
          search(block, probes[block.kind], goal_parts, nearest);
      }
    }
    found.push_back(score(nearest, index, query));
  }
  return found;
}

}  // namespace jalad::casebase
