#include "traces/candidate_trimmer.h"

#include <algorithm>
#include <numeric>

namespace jalad::traces {
namespace {

constexpr std::size_t longest_whole_list = 12;
constexpr int most_rivals = 5;
constexpr std::size_t most_reasons = 3;

}  // namespace

void CandidateTrimmer::note(const Events& events) {
  for (const auto& event : events) {
    if (const auto* retrieval = std::get_if<Retrieval>(&event)) {
      for (const auto& candidate : retrieval->candidates) named_.insert(candidate.behavior);
    }
  }
}

void CandidateTrimmer::trim(Events& events) {
  for (auto& event : events) {
    if (auto* retrieval = std::get_if<Retrieval>(&event)) trim(*retrieval);
  }
}

void CandidateTrimmer::trim(Retrieval& retrieval) {
  auto all = std::exchange(retrieval.candidates, {});
  std::vector<std::size_t> best_first(all.size());
  std::iota(best_first.begin(), best_first.end(), 0);
  std::stable_sort(best_first.begin(), best_first.end(),
                   [&](auto a, auto b) { return all[a].score > all[b].score; });

  std::vector<bool> kept(all.size());
  int rivals = 0;
  std::unordered_set<std::string> reasons;
  for (const auto index : best_first) {
    const auto& [behavior, score, relevance, excluded] = all[index];
    const bool is_new = named_.insert(behavior).second;
    const bool stands_out = excluded
                                ? reasons.size() < most_reasons && reasons.insert(*excluded).second
                                : behavior == retrieval.chosen || ++rivals <= most_rivals;
    kept[index] = is_new || stands_out || all.size() <= longest_whole_list;
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (kept[index]) retrieval.candidates.push_back(std::move(all[index]));
  }
  if (retrieval.candidates.size() < all.size())
    retrieval.omitted = static_cast<int>(all.size() - retrieval.candidates.size());
}

}  // namespace jalad::traces
