#include "arena/match/match.h"

#include <gmock/gmock.h>

#include <numeric>

namespace jalad::tests {
namespace {

TEST(Reports, GiveThePercentilesOfTheTimesOfDecisions) {
  arena::Report report;
  report.decision_ms.resize(201);
  std::iota(report.decision_ms.begin(), report.decision_ms.end(), 0.5);
  EXPECT_EQ(report.json()["decision_ms"].dump(), R"({"p50":100.5,"p99":198.5,"max":200.5})");
}

}  // namespace
}  // namespace jalad::tests
