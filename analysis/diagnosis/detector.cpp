#include "analysis/diagnosis/detector.h"

#include <algorithm>

#include "behaviors/unit_class.h"
#include "support/fields.h"

namespace jalad::diagnosis {

using game::Cycle;

namespace {

bool is_enemy(const traces::Header& header, int slot) {
  return slot != header.slot() && std::ranges::none_of(header.players, [&](const auto& player) {
           return player.slot == slot && player.ally.value_or(false);
         });
}

/// Of the holdups with the obstacle that a span rests on, the one that takes up most of it.
const Holdup* chief_holdup(const Span& span, const AbstractTrace& game) {
  const Holdup* chief = span.holdup;
  if (chief == nullptr) return nullptr;
  const auto overlap = [&](const Holdup& one) {
    return std::min(one.to, span.to) - std::max(one.from, span.from);
  };
  for (const auto& one : game.holdups) {
    if (one.obstacle == chief->obstacle && overlap(one) > overlap(*chief)) chief = &one;
  }
  return chief;
}

}  // namespace

Detector::Detector(const Catalog& catalog, const behaviors::Vocabulary& vocabulary)
    : Abstractor(vocabulary), catalog_(catalog), held_(catalog.comparisons.size()) {
  const auto add = [&](const behaviors::Operand& operand) {
    if (!game::contains(operands_, operand)) operands_.push_back(operand);
    return place_of(operand);
  };
  for (const auto& comparison : catalog.comparisons)
    sides_.push_back({add(comparison.left), add(comparison.right)});
  for (const auto& fix : catalog.fixes) {
    for (const auto& measure : fix.measures)
      std::for_each(measure.operands.begin(), measure.operands.end(), add);
  }
  peaks_.resize(operands_.size());
}

std::size_t Detector::place_of(const behaviors::Operand& operand) const {
  return std::find(operands_.begin(), operands_.end(), operand) - operands_.begin();
}

void Detector::record(const game::State& state, const traces::Events& events) {
  const Cycle last_end = trace().end;
  Abstractor::record(state, events);
  const game::View view(with_fog(state), vocabulary().rules(), trace().header.slot());
  std::vector<int> values;
  values.reserve(operands_.size());
  for (const auto& operand : operands_) values.push_back(vocabulary().read(operand, view));
  for (std::size_t i = 0; i < values.size(); ++i) peaks_[i] = std::max(peaks_[i], values[i]);
  for (std::size_t i = 0; i < held_.size(); ++i) {
    auto& spans = held_[i];
    const bool holds = compare(values[sides_[i].first], catalog_.comparisons[i].relation,
                               values[sides_[i].second]);
    // What was seen to hold is taken to last until the next state.
    if (!spans.empty() && spans.back().to == last_end) {
      spans.back().to = holds ? trace().end : state.cycle;
    } else if (holds) {
      spans.push_back({state.cycle, trace().end});
    }
  }
}

Timeline Detector::events(const Expression& expression) const {
  const auto& game = trace();
  const auto event = expression.event;
  Timeline spans;
  if (event == EventKind::failed) {
    for (const auto& failure : game.failures) {
      if (expression.failure ? failure.kind == expression.failure
                             : failure.reason.find(expression.subject) != std::string::npos)
        spans.push_back({failure.cycle, failure.cycle + Cycle(1), &failure});
    }
  } else if (event == EventKind::waiting) {
    const auto obstacle = support::parse_named<Obstacle>(expression.subject);
    for (const auto& holdup : game.holdups) {
      if (holdup.obstacle == obstacle) spans.push_back({holdup.from, holdup.to, nullptr, &holdup});
    }
    return joined(spans);
  } else if (event == EventKind::ended) {
    if (game.ending && support::name_of(ending_kind(*game.ending)) == expression.subject)
      spans.push_back({std::max(game.start, game.end - Cycle(1)), game.end});
  } else if (event == EventKind::ordered) {
    const auto orders = game.orders.find(support::parse_named<game::OrderKind>(expression.subject));
    if (orders == game.orders.end()) return {};
    for (const auto cycle : orders->second) spans.push_back({cycle, cycle + Cycle(1)});
  } else {
    const auto& rules = vocabulary().rules();
    const behaviors::UnitClass units(rules, expression.subject);
    for (const auto& one : event == EventKind::idling       ? game.idle
                           : event == EventKind::attacked   ? game.attacks
                           : event == EventKind::unforeseen ? game.surprises
                           : event == EventKind::made       ? game.units
                                                            : game.kills) {
      const bool of_enemies = event == EventKind::killed || event == EventKind::unforeseen;
      if (!(of_enemies ? is_enemy(game.header, one.owner) : one.owner == game.header.slot()) ||
          !units.includes(rules.id(one.type)))
        continue;
      if (event != EventKind::made) spans.push_back({one.from, one.to});
      if (event == EventKind::made && one.from > game.start)
        spans.push_back({one.from, one.from + Cycle(1)});
    }
  }
  return spans;
}

Timeline Detector::evaluate(const Expression& expression,
                            const std::vector<Timeline>& earlier) const {
  const auto part = [&](std::size_t index) { return evaluate(expression.parts[index], earlier); };
  switch (expression.kind) {
    using Kind = Expression::Kind;
    case Kind::comparison: return held_[expression.index];
    case Kind::event: return events(expression);
    case Kind::pattern: return earlier[expression.index];
    case Kind::both: return both(part(0), part(1));
    case Kind::either: {
      // Failures stay apart, since each has its own node to blame.
      auto spans = either(part(0), part(1));
      const bool failures = std::any_of(spans.begin(), spans.end(),
                                        [](const Span& span) { return span.failure != nullptr; });
      return failures ? without_repeats(spans) : joined(spans);
    }
    case Kind::negation: return outside(part(0), {trace().start, trace().end});
    case Kind::lasting: return lasting(part(0), expression.time);
    case Kind::lately: return prolonged(part(0), expression.time, trace().end);
    case Kind::then: return followed(part(0), part(1), expression.time);
    default: return repeated(part(0), expression.count, expression.time);
  }
}

std::vector<Timeline> Detector::occurrences() const {
  std::vector<Timeline> all;
  all.reserve(catalog_.patterns.size());
  for (const auto& pattern : catalog_.patterns) {
    for (auto& span : all.emplace_back(evaluate(pattern.when, all)))
      span.holdup = chief_holdup(span, trace());
  }
  return all;
}

behaviors::Bindings Detector::measure(const Fix& fix) const {
  behaviors::Bindings values;
  for (const auto& [name, operands, percent] : fix.measures) {
    long most = 0;
    for (const auto& operand : operands) most = std::max<long>(most, peaks_.at(place_of(operand)));
    values[name] = static_cast<int>(std::clamp<long>((most * percent + 99) / 100, 1, 1'000'000));
  }
  return values;
}

}  // namespace jalad::diagnosis
