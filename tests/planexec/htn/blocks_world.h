#pragma once

#include <algorithm>
#include <numeric>

#include "planexec/htn/search.h"
#include "support/random.h"

namespace jalad::tests {

/// The Blocks World. A state gives what each block is on, and the table is the number after the
/// last.
class BlocksWorld {
 public:
  using State = std::vector<int>;
  static constexpr bool monotone = false;
  enum Kind { clear, on, move };

  /// A plan has to leave each of these pairs with the first on the second.
  BlocksWorld(int blocks, std::vector<std::pair<int, int>> goal)
      : table(blocks), goal_(std::move(goal)) {
    relaxation_.atoms = (table + 1) * (table + 2);
    for (int block = 0; block < table; ++block) {
      for (int from = 0; from <= table; ++from) {
        for (int to = 0; to <= table; ++to) {
          if (block != from && block != to && from != to)
            relaxation_.operators.push_back({{is_on(block, from), is_clear(block), is_clear(to)},
                                             {is_on(block, to), is_clear(from)}});
        }
      }
    }
  }

  static htn::Task task(Kind kind, int block, int place = 0) {
    return kind << 16 | block << 8 | place;
  }
  static int block_of(htn::Task task) { return task >> 8 & 0xFF; }
  static int place_of(htn::Task task) { return task & 0xFF; }

  static State random_state(int blocks, support::Random& random) {
    State state(blocks, blocks);
    std::vector<int> order(blocks);
    std::iota(order.begin(), order.end(), 0);
    for (int i = blocks - 1; i > 0; --i) std::swap(order[i], order[random.below(i + 1)]);
    for (int i = 1; i < blocks; ++i) state[order[i]] = random.one_in(4) ? blocks : order[i - 1];
    return state;
  }

  [[nodiscard]] htn::Network tasks() const {
    std::vector<htn::Task> all;
    all.reserve(goal_.size());
    for (const auto& [block, place] : goal_) all.push_back(task(on, block, place));
    return htn::Network(all);
  }

  [[nodiscard]] static bool primitive(htn::Task task) { return task >> 16 == move; }

  /// A block that is in its place does not stay there if what is below it has yet to move.
  [[nodiscard]] bool holds(htn::Task task, const State& state) const {
    if (task >> 16 == clear) return top_of(block_of(task), state) == table;
    return state[block_of(task)] == place_of(task) &&
           (primitive(task) || settled(place_of(task), state));
  }

  [[nodiscard]] std::vector<htn::Network> methods(htn::Task wanted, const State& state,
                                                  const htn::Network& /*whole*/) const {
    const bool clearing = wanted >> 16 == clear;
    const int block = clearing ? top_of(block_of(wanted), state) : block_of(wanted);
    const int place = clearing ? table : place_of(wanted);
    if (!settled(place, state, block)) return {};
    return {htn::Network({task(clear, block), task(clear, place)})
                .then(htn::Network({task(move, block, place)}))
                .value()};
  }

  [[nodiscard]] std::optional<State> apply(htn::Task task, State state) const {
    if (top_of(block_of(task), state) != table || top_of(place_of(task), state) != table)
      return std::nullopt;
    state[block_of(task)] = place_of(task);
    ++moves(state);
    return state;
  }

  [[nodiscard]] bool solved(const State& state) const {
    return std::all_of(goal_.begin(), goal_.end(),
                       [&](const auto& pair) { return state[pair.first] == pair.second; });
  }

  [[nodiscard]] std::optional<int> cost(State state, const htn::Network& /*rest*/) const {
    return moves(state);
  }

  [[nodiscard]] static std::uint64_t hash(const State& state) {
    std::uint64_t value = 0;
    for (const int place : state) value = support::Random{value + place}.next();
    return value;
  }

  [[nodiscard]] const htn::Relaxation& relaxation() const { return relaxation_; }

  [[nodiscard]] std::vector<htn::Atom> facts(const State& state) const {
    std::vector<htn::Atom> all{is_clear(table)};
    for (int block = 0; block < table; ++block) {
      all.push_back(is_on(block, state[block]));
      if (top_of(block, state) == table) all.push_back(is_clear(block));
    }
    return all;
  }

  [[nodiscard]] std::optional<htn::Atom> aim(htn::Task task) const {
    return task >> 16 == clear ? is_clear(block_of(task)) : is_on(block_of(task), place_of(task));
  }

  const int table;

 private:
  [[nodiscard]] int is_clear(int place) const { return place; }
  [[nodiscard]] int is_on(int block, int place) const { return (block + 1) * (table + 1) + place; }

  /// The count of the moves so far is kept after the blocks.
  int& moves(State& state) const {
    state.resize(table + 1);
    return state.back();
  }

  /// The block on a place, or the table if it is clear.
  [[nodiscard]] int top_of(int place, const State& state) const {
    return place == table
               ? table
               : static_cast<int>(std::find(state.begin(), state.begin() + table, place) -
                                  state.begin());
  }

  [[nodiscard]] bool settled(int place, const State& state, int moving = -1) const {
    return place == table || place == moving ||
           (std::all_of(goal_.begin(), goal_.end(),
                        [&](const auto& pair) {
                          return pair.first != place || state[place] == pair.second;
                        }) &&
            settled(state[place], state, moving));
  }

  std::vector<std::pair<int, int>> goal_;
  htn::Relaxation relaxation_;
};

}  // namespace jalad::tests
