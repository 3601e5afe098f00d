#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace jalad::htn {

/// What a step is to do. The domain gives the numbers their meaning.
using Task = std::int32_t;

/// Tasks in a partial order.
class Network {
 public:
  static constexpr std::size_t most_steps = 64;

  Network() = default;
  /// Tasks in no order.
  explicit Network(const std::vector<Task>& tasks);

  /// These give the two networks as one, or nothing if that would have too many steps.
  [[nodiscard]] std::optional<Network> then(const Network& later) const;
  [[nodiscard]] std::optional<Network> beside(const Network& other) const;

  /// With `body` in the place of a step that is free. A free step of `body` whose task is free
  /// elsewhere in the network is merged with that one.
  [[nodiscard]] std::optional<Network> reduced(std::size_t step, const Network& body) const;
  void remove(std::size_t step);

  [[nodiscard]] std::size_t size() const { return steps_.size(); }
  [[nodiscard]] bool empty() const { return steps_.empty(); }
  /// The steps are numbered in an order that the partial one allows.
  [[nodiscard]] Task task(std::size_t step) const { return steps_[step].task; }
  [[nodiscard]] bool before(std::size_t first, std::size_t second) const {
    return (steps_[second].after >> first & 1) != 0;
  }
  /// Whether no step comes before it.
  [[nodiscard]] bool free(std::size_t step) const { return steps_[step].after == 0; }
  [[nodiscard]] std::uint64_t hash() const;

 private:
  struct Step {
    Task task = 0;
    std::uint64_t after = 0;  ///< A bit for each step that comes before it, directly or not.
  };

  [[nodiscard]] std::optional<Network> joined(const Network& other, std::uint64_t after) const;

  std::vector<Step> steps_;
};

}  // namespace jalad::htn
