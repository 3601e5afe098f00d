#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "planexec/lookahead/problem.h"

namespace jalad::lookahead {

constexpr std::size_t most_products = 24;
using Counts = std::array<int, most_products>;

/// Our side of the game after some orders, each given as early as it could be. Workers gather
/// smoothly, and always what is lacking.
class Forecast {
 public:
  explicit Forecast(const Problem& problem);

  /// When a product could be ordered next. Nothing if that needs another order first.
  [[nodiscard]] std::optional<int> start(const Problem& problem, int index) const;
  /// `time` is from start().
  void order(const Problem& problem, int index, int time);

  /// When the problem's goal would hold if a simple rule ordered the rest of `targets`, with what
  /// they need. Nothing if it never would.
  [[nodiscard]] std::optional<int> finish(const Problem& problem, Counts targets) const;

  /// Finished or on the way.
  [[nodiscard]] const Counts& counts() const { return counts_; }
  /// The food that `targets` would lack, beyond what is on the way.
  [[nodiscard]] int hunger(const Problem& problem, const Counts& targets) const;
  [[nodiscard]] std::uint64_t hash() const;

 private:
  [[nodiscard]] std::int64_t effort_for(const Problem& problem, const Product& product) const;
  void pass_to(const Problem& problem, int time);
  void expect(Arrival arrival);

  int now_ = 0;
  int gold_;  // What is left of the stock.
  int wood_;
  std::int64_t effort_ = 0;  // Gathered and not spent, in cycles of one worker.
  int workers_;
  int food_;
  Counts counts_{};
  Counts ready_{};
  Counts complete_{};
  std::vector<Arrival> arrivals_;  // In order of time.
  std::vector<Producer> producers_;
};

/// Raises `targets` by what they need.
void add_needs(const Problem& problem, const Counts& counts, Counts& targets);

/// The count of an upgraded building's base that its `number`th needs.
inline Quota base_for(const Product& product, int number) {
  return {product.base->product, product.base->count + number - product.count - 1};
}

}  // namespace jalad::lookahead
