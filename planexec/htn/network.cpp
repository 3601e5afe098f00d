#include "planexec/htn/network.h"

#include <bit>
#include <stdexcept>

#include "support/random.h"

namespace jalad::htn {

namespace {

/// The lowest `count` bits.
std::uint64_t lowest(std::size_t count) {
  return count >= Network::most_steps ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

std::uint64_t raised(std::uint64_t bits, std::size_t places) {
  return places >= Network::most_steps ? 0 : bits << places;
}

}  // namespace

Network::Network(const std::vector<Task>& tasks) {
  if (tasks.size() > most_steps) throw std::length_error("a task network has too many steps");
  steps_.reserve(tasks.size());
  for (const Task task : tasks) steps_.push_back({task});
}

std::optional<Network> Network::joined(const Network& other, std::uint64_t after) const {
  if (size() + other.size() > most_steps) return std::nullopt;
  auto both = *this;
  for (const auto& step : other.steps_)
    both.steps_.push_back({step.task, raised(step.after, size()) | after});
  return both;
}

std::optional<Network> Network::then(const Network& later) const {
  return joined(later, lowest(size()));
}

std::optional<Network> Network::beside(const Network& other) const { return joined(other, 0); }

std::optional<Network> Network::reduced(std::size_t step, const Network& body) const {
  // The body goes first, since nothing comes before the step that it replaces.
  auto rest = *this;
  rest.remove(step);
  auto result = body.beside(rest);
  if (!result) return std::nullopt;
  auto& steps = result->steps_;
  for (std::size_t later = step + 1; later < size(); ++later) {
    if (before(step, later)) steps[body.size() + later - 1].after |= lowest(body.size());
  }
  for (std::size_t own = 0; own < body.size(); ++own) {
    for (std::size_t twin = steps.size(); body.free(own) && twin-- > body.size();) {
      if (steps[twin].task != steps[own].task || !result->free(twin)) continue;
      for (auto& other : steps) other.after |= (other.after >> twin & 1) << own;
      result->remove(twin);
    }
  }
  return result;
}

void Network::remove(std::size_t step) {
  steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(step));
  for (auto& other : steps_)
    other.after = (other.after & lowest(step)) | (other.after >> 1 & ~lowest(step));
}

std::uint64_t Network::hash() const {
  // It does not depend on how the steps are numbered.
  const auto mixed = [](std::uint64_t value) { return support::Random{value}.next(); };
  std::uint64_t sum = 0;
  for (const auto& step : steps_) {
    auto own = static_cast<std::uint64_t>(step.task);
    for (auto left = step.after; left != 0; left &= left - 1)
      own += mixed(steps_[std::countr_zero(left)].task);
    sum += mixed(own);
  }
  return sum;
}

}  // namespace jalad::htn
