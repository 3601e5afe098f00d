#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace jalad::simulator {

/// A priority queue of tiles' indices, for small whole costs. It has a short list for each cost,
/// and a bit for each list that is in use. Among equals, the lowest index comes first.
class Frontier {
 public:
  explicit Frontier(std::size_t tiles) : next_(tiles) {}

  void clear() {
    for (; lowest_ <= highest_; ++lowest_) in_use_[lowest_] = 0;
    lowest_ = in_use_.size();
    highest_ = 0;
    size_ = 0;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// A tile can be in it only once.
  void push(int tile, std::size_t cost) {
    const std::size_t word = cost / bits;
    if (word >= in_use_.size()) make_room(2 * word);
    int* link = &first_[cost];
    if ((in_use_[word] >> cost % bits & 1) == 0) *link = none;
    while (*link < tile) link = &next_[*link];
    next_[tile] = std::exchange(*link, tile);
    in_use_[word] |= std::uint64_t{1} << cost % bits;
    lowest_ = std::min(lowest_, word);
    highest_ = std::max(highest_, word);
    ++size_;
  }

  int pop() {
    while (in_use_[lowest_] == 0) ++lowest_;
    auto& word = in_use_[lowest_];
    int& first = first_[lowest_ * bits + std::countr_zero(word)];
    const int tile = std::exchange(first, next_[first]);
    word &= word - (first == none ? 1 : 0);
    --size_;
    return tile;
  }

 private:
  static constexpr std::size_t bits = 64;
  static constexpr int none = std::numeric_limits<int>::max();

  [[gnu::noinline]] void make_room(std::size_t words) {
    in_use_.resize(words);
    first_.resize(words * bits, none);
  }

  std::vector<std::uint64_t> in_use_ = std::vector<std::uint64_t>(1);
  std::vector<int> first_ = std::vector<int>(bits);  // By cost.
  std::vector<int> next_;                            // By tile.
  std::size_t lowest_ = 0;                           // Of the words that can be in use.
  std::size_t highest_ = 0;
  int size_ = 0;
};

}  // namespace jalad::simulator
