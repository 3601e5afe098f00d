#pragma once

#include <array>
#include <map>
#include <vector>

#include "casebase/nearest.h"

namespace jalad::casebase {

/// Gives EpisodeScan's scores quickly. The episodes' levels are worked out once and packed by
/// behavior and phase, so that comparing one takes a few vector instructions, and other phases are
/// read only for a behavior that has too few episodes of the query's.
class EpisodeIndex : public NearestEpisodes {
 public:
  EpisodeIndex(const Snapshot& cases, const Features& features, const RetrievalConfig& config);
  [[nodiscard]] std::vector<Score> scores(const Query& query) const override;

 private:
  /// Levels, padded with zeros to a whole number of these.
  using Chunk = std::array<std::uint8_t, 16>;
  /// What episodes have in common that can be compared in one go.
  struct Kind {
    int phase = 0;
    std::vector<bool> present;  ///< For each feature.
    bool operator==(const Kind&) const = default;
  };
  struct Entry {
    std::uint32_t goal = 0;  ///< In Shelf::goals.
    std::uint32_t place = 0;
  };
  /// One behavior's episodes of one kind, the latest first.
  struct Block {
    std::size_t kind = 0;  ///< In Shelf::kinds.
    std::vector<Chunk> levels;
    std::vector<Entry> entries;
  };
  struct Holder {
    std::size_t index = 0;   ///< Of the case.
    std::uint32_t goal = 0;  ///< In Shelf::patterns.
    std::vector<Block> blocks;
  };
  /// All that there is for one goal's name.
  struct Shelf {
    std::vector<behaviors::Call> patterns;  ///< The behaviors' goals.
    std::vector<behaviors::Call> goals;     ///< The episodes'.
    std::vector<Kind> kinds;
    std::vector<Holder> holders;
  };
  /// The query, as it is compared with one kind.
  struct Probe {
    std::vector<Chunk> levels;
    std::vector<Chunk> mask;  ///< All ones for the features that both have.
    StatePart part;
    bool same_phase = false;
  };

  [[nodiscard]] std::vector<Chunk> pack(const std::vector<std::optional<int>>& values,
                                        const std::vector<double>& weights) const;
  [[nodiscard]] Probe probe(const Query& query, const Kind& kind) const;
  /// `nearest` is in order, with zeros where there is no episode yet.
  static void search(const Block& block, const Probe& probe, const std::vector<Rank>& goal_parts,
                     std::span<Rank> nearest);

  std::map<std::string, Shelf> shelves_;
};

}  // namespace jalad::casebase
