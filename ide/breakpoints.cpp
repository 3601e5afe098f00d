#include "ide/breakpoints.h"

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "game/clock.h"
#include "support/error.h"
#include "support/fields.h"
#include "support/text.h"

namespace jalad::ide {
namespace {

using support::InputError;
using Kind = Breakpoint::Kind;

game::Cycle cycle_in(const std::string& text) {
  const auto time = game::read_time(text);
  if (!time || time->count() < 1)
    throw InputError("'{}' is no time; give minutes and seconds, such as 2:30, or a cycle", text);
  return *time;
}

}  // namespace

Breakpoints::Breakpoints(behaviors::Vocabulary vocabulary, diagnosis::Catalog catalog)
    : vocabulary_(reading_beliefs(std::move(vocabulary))),
      catalog_(std::move(catalog)),
      detector_(catalog_, vocabulary_) {}

behaviors::Vocabulary Breakpoints::reading_beliefs(behaviors::Vocabulary vocabulary) const {
  const auto redirect = [this](auto& read) {
    if (!read) return;
    read = [this, usual = read](const game::View& truth, const std::string& argument) {
      return usual(known_ ? *known_ : truth, argument);
    };
  };
  auto sensors = vocabulary.sensors();
  for (auto& entry : sensors) {
    redirect(entry.second.read);
    redirect(entry.second.counted);
    vocabulary.add(std::move(entry.second));
  }
  return vocabulary;
}

void Breakpoints::begin(const traces::Header& header) {
  perspective_.emplace(header, vocabulary_.rules());
  detector_.begin(header);
}

std::size_t Breakpoints::pattern_index(const std::string& name) const {
  std::vector<std::string> known;
  for (const auto& pattern : catalog_.patterns) {
    if (pattern.name == name) return known.size();
    known.push_back(pattern.name);
  }
  throw InputError("{}", support::unknown("pattern", name, known));
}

void Breakpoints::set(std::vector<Breakpoint> wanted) {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::size_t> occurrences;
  for (auto& [kind, text] : wanted) {
    if (kind == Kind::cycle) cycle_in(text);
    if (kind == Kind::pattern)
      occurrences[text] = detector_.occurrences().at(pattern_index(text)).size();
    if (kind == Kind::goal)
      text = text.find('(') == std::string::npos
                 ? vocabulary_.goal(text).name
                 : to_text(behaviors::parse_goal(text, "the goal", vocabulary_));
  }
  points_.clear();
  for (auto& point : wanted) {
    if (std::ranges::none_of(points_, [&](const Breakpoint& other) {
          return other.kind == point.kind && other.text == point.text;
        }))
      points_.push_back(std::move(point));
  }
  occurrences_ = std::move(occurrences);
}

std::vector<Breakpoint> Breakpoints::list() const {
  const std::scoped_lock lock(mutex_);
  return points_;
}

std::optional<Hit> Breakpoints::hit() const {
  const std::scoped_lock lock(mutex_);
  return hit_;
}

void Breakpoints::check(const Breakpoint& point, const traces::Event& event) {
  const auto& nodes = detector_.trace().tree.nodes();
  const auto failed = [&](const diagnosis::Failure& failure) {
    if (point.kind == Kind::failure && (support::name_of(failure.kind) == point.text ||
                                        failure.reason.find(point.text) != std::string::npos))
      hit_ = {now_,
              fmt::format("{} failed: {}", behaviors::without_clauses(nodes.at(failure.node).text),
                          failure.reason),
              failure.node};
  };
  const auto* sought = std::get_if<traces::Retrieval>(&event);
  if (sought != nullptr && point.kind == Kind::goal && !begun_.contains(sought->node) &&
      (sought->goal == point.text || sought->goal.starts_with(point.text + "(")))
    hit_ = {now_, fmt::format("the goal {} begins", sought->goal), sought->node};
  const auto* change = std::get_if<traces::StatusChanged>(&event);
  if (change != nullptr && change->status == traces::Status::failed)
    failed({now_, change->node, change->reason.value_or(""),
            with_kind(*change).failure.value_or(game::FailureKind::other)});
  if (const auto* broken = std::get_if<traces::ConstraintBroken>(&event))
    failed(diagnosis::Failure::of(now_, *broken));
}

void Breakpoints::check_pattern(const std::string& name) {
  const auto index = pattern_index(name);
  const auto count = detector_.occurrences()[index].size();
  if (count > std::exchange(occurrences_[name], count))
    hit_ = {now_, fmt::format("{} ({})", catalog_.patterns[index].description, name)};
}

void Breakpoints::record(const game::State& state, const traces::Events& events) {
  const std::scoped_lock lock(mutex_);
  if (perspective_ && perspective_->fogged())
    known_.emplace(perspective_->of(state), vocabulary_.rules(), detector_.trace().header.slot());
  detector_.record(state, events);
  const auto before = std::exchange(now_, state.cycle);
  hit_.reset();
  for (const auto& point : points_) {
    // The first failure of a beat is the cause of the others.
    for (const auto& event : events) {
      if (!hit_) check(point, event);
    }
    if (point.kind == Kind::pattern) check_pattern(point.text);
    if (point.kind == Kind::cycle && before < cycle_in(point.text) && cycle_in(point.text) <= now_)
      hit_ = {now_,
              fmt::format("the game has reached {}{}",
                          point.text.find(':') == std::string::npos ? "cycle " : "", point.text)};
  }
  for (const auto& event : events) {
    if (const auto* sought = std::get_if<traces::Retrieval>(&event)) begun_.insert(sought->node);
  }
}

}  // namespace jalad::ide
