#include "learning/overruling.h"

#include <fmt/core.h>

#include <map>

#include "support/text.h"

namespace jalad::learning {
namespace {

/// Rising numbers, with each run as "14-16".
std::string as_ranges(const std::vector<int>& numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(last > first ? fmt::format("{}-{}", numbers[first], numbers[last])
                                  : std::to_string(numbers[first]));
  }
  return support::join(ranges, ", ");
}

}  // namespace

std::vector<std::string> summarize(const std::vector<Overruling>& overruled) {
  std::vector<std::string> causes;  // In the order of their first orders.
  std::map<std::string, std::vector<int>> orders;
  for (const auto& one : overruled) {
    const auto cause = one.label + ": " + one.reason;
    if (!orders.contains(cause)) causes.push_back(cause);
    orders[cause].push_back(one.order);
  }
  for (auto& cause : causes) {
    const auto& numbers = orders[cause];
    cause =
        fmt::format("order{} {} lost {}", numbers.size() > 1 ? "s" : "", as_ranges(numbers), cause);
  }
  return causes;
}

}  // namespace jalad::learning
