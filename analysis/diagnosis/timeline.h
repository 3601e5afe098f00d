#pragma once

#include <vector>

#include "analysis/diagnosis/abstract_trace.h"

namespace jalad::diagnosis {

/// A stretch of time, up to but without `to`.
struct Span {
  game::Cycle from{};
  game::Cycle to{};
  const Failure* failure = nullptr;  ///< One that it rests on, if any does.
  const Holdup* holdup = nullptr;    ///< Likewise.

  static constexpr std::tuple released{&Span::from, &Span::to, &Span::failure};

  bool operator==(const Span&) const = default;
};

/// When something held, in order of start. Spans can overlap, as those of two units do.
using Timeline = std::vector<Span>;

/// With spans that overlap or meet made one.
Timeline joined(const Timeline& spans);
Timeline either(Timeline a, const Timeline& b);
Timeline without_repeats(const Timeline& spans);
Timeline both(const Timeline& a, const Timeline& b);
Timeline outside(const Timeline& spans, Span whole);
Timeline lasting(Timeline spans, game::Cycle least);
/// Each span made longer at its end, but not beyond `end`.
Timeline prolonged(const Timeline& spans, game::Cycle more, game::Cycle end);
/// From a span of `first` through one of `second` that begins after it does, and at most `gap`
/// after it ends.
Timeline followed(const Timeline& first, const Timeline& second, game::Cycle gap);
/// Through each `count` spans in a row that begin within `window`.
Timeline repeated(const Timeline& spans, int count, game::Cycle window);

}  // namespace jalad::diagnosis
