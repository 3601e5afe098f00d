#include "game/wave.h"

#include "game/spatial.h"

namespace jalad::game {

Wave::Wave(TileSet passable, const std::vector<Box>& sources)
    : passable_(std::move(passable)),
      unseen_(TileSet::all(passable_.width(), passable_.height())),
      front_(passable_.width(), passable_.height()),
      top_(passable_.height()) {
  for (const Box& source : sources) {
    front_.fill(source, true);
    unseen_.fill(source, false);
    top_ = std::min(top_, std::max(0, source.corner.y));
    bottom_ = std::max(bottom_, std::min(front_.height(), source.corner.y + source.size) - 1);
  }
  onward_ = front_;
}

void Wave::spread_rows() {
  constexpr int top_bit = TileSet::word_bits - 1;
  const int words = front_.words_in_a_row();
  const int count = (bottom_ - top_ + 1) * words;
  TileSet::Word* const front = front_.row(top_);
  TileSet::Word* const onward = onward_.row(top_);
  TileSet::Word* const unseen = unseen_.row(top_);
  const TileSet::Word* const passable = passable_.row(top_);
  for (int row = 0; row < count; row += words) {
    const auto column = [&](int at) {
      return onward[at - words] | onward[at] | onward[at + words];
    };
    TileSet::Word west = 0;
    TileSet::Word here = column(row);

    for (int i = 0; i < words; ++i) {
      const TileSet::Word east = i + 1 < words ? column(row + i + 1) : 0;
      front[row + i] =
          (here | here << 1 | here >> 1 | west >> top_bit | east << top_bit) & unseen[row + i];
      west = std::exchange(here, east);
    }
  }
  for (int i = 0; i < count; ++i) {
    const TileSet::Word reached = front[i];
    unseen[i] ^= reached;
    onward[i] = reached & passable[i];
  }
}

/// The same for rows of two words, as on most maps, with a whole row in one register.
void Wave::spread_pairs() {
  using Pair [[gnu::vector_size(16), gnu::aligned(8), gnu::may_alias]] = TileSet::Word;
  constexpr int top_bit = TileSet::word_bits - 1;
  const auto rows = [&](TileSet& tiles) { return reinterpret_cast<Pair*>(tiles.row(top_)); };
  Pair* const front = rows(front_);
  Pair* const onward = rows(onward_);
  Pair* const unseen = rows(unseen_);
  const Pair* const passable = rows(passable_);
  Pair above = onward[-1];
  for (int y = 0, last = bottom_ - top_; y <= last; ++y) {
    const Pair near = above | onward[y] | onward[y + 1];
    const Pair reached =
        (near | near << 1 | near >> 1 | Pair{0, near[0]} >> top_bit | Pair{near[1], 0} << top_bit) &
        unseen[y];
    above = onward[y];
    front[y] = reached;
    unseen[y] ^= reached;
    onward[y] = reached & passable[y];
  }
}

bool Wave::spread() {
  if (top_ > bottom_) return false;
  ++steps_;
  top_ = std::max(0, top_ - 1);
  bottom_ = std::min(front_.height() - 1, bottom_ + 1);
  front_.words_in_a_row() == 2 ? spread_pairs() : spread_rows();
  const auto empty = [&](int y) {
    return std::all_of(front_.row(y), front_.row(y + 1), [](auto word) { return word == 0; });
  };
  while (top_ <= bottom_ && empty(top_)) ++top_;
  while (top_ <= bottom_ && empty(bottom_)) --bottom_;
  return top_ <= bottom_;
}

bool Wave::has_just_reached(const TileSet& any) const {
  TileSet::Word common = 0;
  const auto* theirs = any.row(top_);
  for (const auto* ours = front_.row(top_); ours < front_.row(bottom_ + 1); ++ours)
    common |= *ours & *theirs++;
  return common != 0;
}

Distances::Distances(TileSet passable, std::vector<Box> sources, std::optional<Box> interest)
    : passable_(std::move(passable)),
      sources_(std::move(sources)),
      interest_(interest.value_or(passable_.whole())),
      wave_(passable_, sources_),
      known_(passable_.width(), passable_.height(), unreachable) {
  write_down();
}

void Distances::write_down() {
  wave_.for_each_reached(
      interest_, [cells = known_.data(), width = known_.width(), steps = wave_.steps()](Tile tile) {
        cells[tile.y * width + tile.x] = steps;
      });
}

/// Begins again, for the whole map, if the box is not of interest.
void Distances::attend_to(Box box) {
  const Box whole = passable_.whole();
  if ((interest_.corner == whole.corner && interest_.size == whole.size) ||
      (interest_.contains(box.corner) &&
       interest_.contains(box.corner + Tile{box.size - 1, box.size - 1})))
    return;
  *this = {passable_, sources_};
}

int Distances::nearest(Box box, int limit) {
  attend_to(box);
  int least = nearest_in(known_, box);
  while (least == unreachable && wave_.steps() < limit && wave_.spread()) {
    write_down();
    least = nearest_in(known_, box);
  }
  return least <= limit ? least : unreachable;
}

Grid<int>& Distances::up_to(int limit) {
  attend_to(passable_.whole());
  while (wave_.steps() < limit && wave_.spread()) write_down();
  return known_;
}

}  // namespace jalad::game
