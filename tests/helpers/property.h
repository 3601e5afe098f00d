#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <sstream>

namespace jalad::tests {

/// Checks a RapidCheck property from a fixed seed, so that a failure can be repeated.
void check_property(int cases, auto&& property) {
  rc::detail::TestParams params;
  params.seed = 2008;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

/// Inside a property: a number from `low` to `high`.
inline int pick(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}
inline bool maybe() { return pick(0, 1) == 1; }
inline std::string pick(const std::vector<std::string>& words) {
  return words[pick(0, static_cast<int>(words.size()) - 1)];
}

}  // namespace jalad::tests
