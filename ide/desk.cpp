#include "ide/desk.h"

#include "game/fog.h"
#include "traces/lines.h"

namespace jalad::ide {
namespace {

using namespace std::chrono_literals;
using support::Json;

constexpr auto longest_look = 250ms;
constexpr auto longest_absence = 3s;

}  // namespace

void Desk::show(const game::View& view) {
  const std::scoped_lock lock(mutex_);
  // A copy of the terrain, since the game's own is not for other threads.
  const bool same = state_.terrain && state_.terrain->ground() == view.terrain().ground();
  state_ = {view.now(),
            same ? state_.terrain : std::make_shared<game::Terrain>(view.terrain()),
            {view.me()},
            view.units()};
  if (view.fog() != nullptr) {
    state_.fog = std::make_shared<game::Fog>(*view.fog());
    sight_.note(state_, rules_);
  }
  slot_ = view.me().slot;
  shown_.notify_all();
}

std::vector<game::Command> Desk::act(const game::View& view) {
  show(view);
  wait_();
  const std::scoped_lock lock(mutex_);
  std::vector<game::Command> commands;
  for (; !waiting_.empty(); waiting_.pop_front()) {
    if (const auto* order = std::get_if<game::Order>(&waiting_.front())) {
      commands.push_back({*order, "person"});
      research_.note(*order, view.now());
      continue;
    }
    // A goal covers the orders from its own beat on, so one that was set after some has to wait.
    const auto& mark = std::get<traces::Mark>(waiting_.front());
    if (!mark.note && !commands.empty()) break;
    events_.emplace_back(mark);
  }
  return commands;
}

Json Desk::frame() const {
  return state_.fog ? sight_.line(nullptr, rules_) : traces::frame_line(state_, nullptr, rules_);
}

Json Desk::look(game::Cycle seen) {
  std::unique_lock lock(mutex_);
  looked_ = Clock::now();
  const bool later = shown_.wait_for(lock, longest_look, [&] { return state_.cycle > seen; });
  return Json::object(
      {{"frame", later ? frame() : Json()},
       {"goal", goal_},
       {"waiting", std::count_if(waiting_.begin(), waiting_.end(),
                                 [](const auto& one) { return one.index() == 0; })}});
}

bool Desk::deserted() const {
  const std::scoped_lock lock(mutex_);
  return Clock::now() - looked_ > longest_absence;
}

void Desk::give(game::Order order) {
  const std::scoped_lock lock(mutex_);
  if (!state_.terrain) throw support::InputError("the game has not begun");
  const game::View view(state_, rules_, slot_);
  auto research = research_;
  game::Referee referee(view, research);
  for (auto earlier : waiting_) {
    if (auto* given = std::get_if<game::Order>(&earlier)) referee.refusal(*given);
  }
  if (const auto reason = referee.refusal(order)) throw support::InputError("{}", *reason);
  waiting_.emplace_back(std::move(order));
}

std::vector<behaviors::Goal> Desk::own_goals() const {
  const std::scoped_lock lock(mutex_);
  std::vector<behaviors::Goal> goals;
  goals.reserve(own_goals_.size());
  for (const auto& entry : own_goals_) goals.push_back(entry.second);
  return goals;
}

void Desk::mark(traces::Mark mark, const std::optional<behaviors::Goal>& goal) {
  const std::scoped_lock lock(mutex_);
  if (goal) own_goals_[goal->name] = *goal;
  if (!mark.note) goal_ = mark.text;
  waiting_.emplace_back(std::move(mark));
}

}  // namespace jalad::ide
