#include "traces/candidate_trimmer.h"

#include <gmock/gmock.h>

namespace jalad::tests {
namespace {

/// The scores rise with the names, and each fourth of the candidates is excluded for one reason.
traces::Events retrieval_among(int candidates) {
  traces::Retrieval retrieval{.chosen = "1"};
  for (int i = 0; i < candidates; ++i) {
    retrieval.candidates.push_back({std::to_string(i), i / 100.0, 1});
    if (i % 4 == 0) retrieval.candidates.back().excluded = "no gold comes in";
  }
  return {retrieval};
}

traces::Retrieval trimmed(traces::CandidateTrimmer& trimmer, int candidates) {
  auto events = retrieval_among(candidates);
  trimmer.trim(events);
  return std::get<traces::Retrieval>(events.at(0));
}

TEST(CandidateTrimmer, NamesEveryCandidateOnceAndThenOnlyThoseThatExplainTheChoice) {
  traces::CandidateTrimmer trimmer;
  EXPECT_THAT(trimmed(trimmer, 50).candidates, testing::SizeIs(50));
  const auto again = trimmed(trimmer, 50);
  std::vector<std::string> names;
  names.reserve(again.candidates.size());
  for (const auto& candidate : again.candidates) names.push_back(candidate.behavior);
  EXPECT_THAT(names, testing::ElementsAre("1", "43", "45", "46", "47", "48", "49"));
  EXPECT_EQ(again.omitted, 43);
  EXPECT_THAT(trimmed(trimmer, 12).candidates, testing::SizeIs(12));
  EXPECT_FALSE(trimmed(trimmer, 12).omitted);

  traces::CandidateTrimmer resumed;
  resumed.note(retrieval_among(50));
  EXPECT_TRUE(trimmed(resumed, 50) == again);
}

}  // namespace
}  // namespace jalad::tests
