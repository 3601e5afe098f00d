#include "arena/teaching/game_identity.h"

#include <algorithm>
#include <set>

#include "casebase/revision.h"
#include "support/fields.h"
#include "support/hash.h"

namespace jalad::arena {
namespace {

/// So many must agree, for a game to be known under another name.
constexpr std::size_t telling_moments = 4;

/// A second game of one name was learned as "name-2".
bool is_named_for(const std::string& demonstration, const std::string& name) {
  return demonstration == name ||
         (demonstration.starts_with(name + "-") &&
          demonstration.find_first_not_of("0123456789", name.size() + 1) == std::string::npos);
}

/// In the features that both have, as releases can differ in theirs.
bool same_situation(const std::vector<behaviors::Feature>& a,
                    const std::vector<behaviors::Feature>& b) {
  bool compared = false;
  for (const auto& feature : a) {
    for (const auto& other : b) {
      if (feature.name != other.name) continue;
      if (feature.value != other.value) return false;
      compared = true;
    }
  }
  return compared;
}

}  // namespace

std::string game_hash(const traces::Trace& trace, const game::Rules& rules) {
  support::Hash hash;
  hash.add(trace.header.slot());
  const traces::Frame* hashed = nullptr;
  traces::for_each_order(trace, [&](const traces::Frame& frame, const traces::OrderGiven& given) {
    if (std::exchange(hashed, &frame) != &frame) hash.add(state_hash(frame.state, rules));
    const auto& order = given.command.order;
    hash.add(support::name_of(order.kind)).add(order.product ? rules[*order.product].name : "");
    hash.add(order.tile ? order.tile->x : -1).add(order.tile ? order.tile->y : -1);
    hash.add(order.target ? static_cast<int>(*order.target) : -1);
    for (const auto actor : order.actors) hash.add(static_cast<int>(actor));
  });
  if (!trace.frames.empty()) hash.add(state_hash(trace.frames.back().state, rules));
  return hash.hex();
}

bool was_learned_as(const std::string& demonstration, const casebase::Snapshot& cases,
                    const traces::Trace& trace, const std::string& name,
                    const behaviors::Library& lesson, const casebase::Features& features) {
  const auto& plan = lesson.behaviors.at(0).episodes.at(0);
  const auto ends_alike = [&](const behaviors::Episode& episode) {
    return episode.goal == plan.goal && episode.outcome == plan.outcome &&
           same_situation(episode.situation, plan.situation);
  };
  bool same_ending = false;
  std::set<game::Cycle> moments;
  for (const auto& entry : cases.cases) {
    const auto& behavior = entry.behavior;
    if (!behavior.shown_in(demonstration) || behavior.episodes.empty()) continue;
    same_ending =
        same_ending || std::any_of(behavior.episodes.begin(), behavior.episodes.end(), ends_alike);
    const auto cycle = behavior.demonstrated_at;
    // A behavior that was inherited has cycle 0 where its own is not known.
    if (!casebase::named_after(behavior, demonstration) || cycle == game::Cycle()) continue;
    const auto frame =
        std::partition_point(trace.frames.begin(), trace.frames.end(),
                             [&](const traces::Frame& one) { return one.state.cycle < cycle; });
    if (frame == trace.frames.end() || frame->state.cycle != cycle) return false;
    const game::View view(frame->state, cases.vocabulary.rules(), trace.header.slot());
    if (!same_situation(behavior.episodes[0].situation, features.describe(view))) return false;
    moments.insert(cycle);
  }
  const bool many = moments.size() >= telling_moments;
  return is_named_for(demonstration, name) ? same_ending || many : same_ending && many;
}

}  // namespace jalad::arena
