#pragma once

#include <vector>

#include "analysis/diagnosis/catalog.h"
#include "analysis/diagnosis/timeline.h"

namespace jalad::diagnosis {

/// Watches a game for a catalog's patterns. Of the states it keeps only when each comparison held.
/// The catalog and vocabulary must outlive it.
class Detector : public Abstractor {
 public:
  Detector(const Catalog& catalog, const behaviors::Vocabulary& vocabulary);

  void record(const game::State& state, const traces::Events& events) override;

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// When each of the catalog's patterns held, so far. They point into trace().
  [[nodiscard]] std::vector<Timeline> occurrences() const;
  /// The values of a fix's parameters in this game.
  [[nodiscard]] behaviors::Bindings measure(const Fix& fix) const;

 private:
  [[nodiscard]] std::size_t place_of(const behaviors::Operand& operand) const;
  [[nodiscard]] Timeline events(const Expression& expression) const;
  [[nodiscard]] Timeline evaluate(const Expression& expression,
                                  const std::vector<Timeline>& earlier) const;

  const Catalog& catalog_;
  std::vector<behaviors::Operand> operands_;  // Each is read once a beat.
  std::vector<int> peaks_;
  std::vector<std::pair<std::size_t, std::size_t>> sides_;  // Of each comparison.
  std::vector<Timeline> held_;
};

}  // namespace jalad::diagnosis
