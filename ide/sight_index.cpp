#include "ide/sight_index.h"

namespace jalad::ide {
namespace {

constexpr std::size_t frames_a_bookmark = 64;

}  // namespace

support::Json SightIndex::frames(const traces::Trace& trace, std::size_t seat, std::size_t first,
                                 std::size_t count, const game::Rules& rules) {
  const std::scoped_lock lock(mutex_);
  auto& kept = bookmarks_[seat];
  if (kept.empty()) kept.push_back({{trace.header, rules, seat}, {}});
  const auto nearest = std::min(first / frames_a_bookmark, kept.size() - 1);
  auto now = kept[nearest];
  support::Json::Array lines;
  const auto end = std::min(first + count, trace.frames.size());
  for (auto index = nearest * frames_a_bookmark; index < end; ++index) {
    if (index == kept.size() * frames_a_bookmark) kept.push_back(now);
    const auto before = index > first ? now.sight : PlayerSight();
    now.sight.note(now.perspective.of(trace.frames[index].state), rules);
    if (index >= first) lines.push_back(now.sight.line(index > first ? &before : nullptr, rules));
  }
  return lines;
}

}  // namespace jalad::ide
