#include "analysis/diagnosis/timeline.h"

#include <algorithm>

namespace jalad::diagnosis {
namespace {

using game::Cycle;

/// A span that rests on what two others do.
Span resting_on(const Span& a, const Span& b, Cycle from, Cycle to) {
  return {from, to, a.failure != nullptr ? a.failure : b.failure,
          a.holdup != nullptr ? a.holdup : b.holdup};
}

bool starts_first(const Span& a, const Span& b) { return a.from < b.from; }

}  // namespace

Timeline joined(const Timeline& spans) {
  Timeline result;
  for (const auto& span : spans) {
    if (result.empty() || span.from > result.back().to) {
      result.push_back(span);
    } else {
      result.back() =
          resting_on(result.back(), span, result.back().from, std::max(result.back().to, span.to));
    }
  }
  return result;
}

Timeline either(Timeline a, const Timeline& b) {
  const auto middle = a.insert(a.end(), b.begin(), b.end());
  std::inplace_merge(a.begin(), middle, a.end(), starts_first);
  return a;
}

Timeline without_repeats(const Timeline& spans) {
  Timeline result;
  for (const auto& span : spans) {
    if (std::find(std::lower_bound(result.begin(), result.end(), span, starts_first), result.end(),
                  span) == result.end())
      result.push_back(span);
  }
  return result;
}

Timeline both(const Timeline& a, const Timeline& b) {
  const auto second = joined(b);
  Timeline result;
  for (const auto& span : a) {
    auto other = std::partition_point(second.begin(), second.end(),
                                      [&](const Span& one) { return one.to <= span.from; });
    for (; other != second.end() && other->from < span.to; ++other)
      result.push_back(
          resting_on(span, *other, std::max(span.from, other->from), std::min(span.to, other->to)));
  }
  std::stable_sort(result.begin(), result.end(), starts_first);
  return result;
}

Timeline outside(const Timeline& spans, Span whole) {
  Timeline result;
  for (const auto& span : joined(spans)) {
    if (span.from > whole.from) result.push_back({whole.from, span.from});
    whole.from = span.to;
  }
  if (whole.from < whole.to) result.push_back(whole);
  return result;
}

Timeline lasting(Timeline spans, Cycle least) {
  std::erase_if(spans, [&](const Span& span) { return span.to - span.from < least; });
  return spans;
}

Timeline prolonged(const Timeline& spans, Cycle more, Cycle end) {
  auto result = spans;
  for (auto& span : result) span.to += std::min(more, end - span.to);
  return joined(result);
}

Timeline followed(const Timeline& first, const Timeline& second, Cycle gap) {
  Timeline result;
  for (const auto& span : first) {
    const auto next = std::partition_point(second.begin(), second.end(),
                                           [&](const Span& one) { return one.from <= span.from; });
    if (next != second.end() && next->from - span.to <= gap)
      result.push_back(resting_on(span, *next, span.from, std::max(span.to, next->to)));
  }
  return result;
}

Timeline repeated(const Timeline& spans, int count, Cycle window) {
  Timeline result;
  for (long last = count - 1; last < std::ssize(spans); ++last) {
    const auto& first = spans[last - count + 1];
    if (spans[last].from - first.from <= window)
      result.push_back(
          resting_on(spans[last], first, first.from, std::max(first.to, spans[last].to)));
  }
  return joined(result);
}

}  // namespace jalad::diagnosis
