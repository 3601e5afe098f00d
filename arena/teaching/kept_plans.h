#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "casebase/store.h"
#include "traces/trace.h"

namespace jalad::arena {

/// Collects, as cases, the plans that looking ahead finished and that then met their goals.
class KeptPlans : public traces::Sink {
 public:
  /// `vocabulary` must have the goals of the games by the time that they begin. With `only`, it
  /// takes just the plan that has this node.
  explicit KeptPlans(const behaviors::Vocabulary& vocabulary, std::optional<int> only = {})
      : vocabulary_(vocabulary), only_(only) {}

  void begin(const traces::Header& /*header*/) override { plans_.clear(); }
  void record(const game::State& state, const traces::Events& events) override;
  void end(const traces::Ending& /*ending*/) override {}

  /// Each with an episode, and with the goals that are an author's own.
  [[nodiscard]] const behaviors::Library& library() const { return library_; }

  /// Adds those whose steps the case base does not have yet, and gives their names.
  std::vector<std::string> store_in(casebase::Store& store) const;

 private:
  struct Planning {
    std::vector<behaviors::Feature> situation;
    game::Cycle began{};
    bool finished = false;
    std::string text;
    int behavior = 0;  ///< Its node.
  };

  void keep(const Planning& planning, game::Cycle now);

  const behaviors::Vocabulary& vocabulary_;
  std::optional<int> only_;
  std::map<int, Planning> plans_;  // By goal.
  std::string last_text_;
  behaviors::Library library_;
};

}  // namespace jalad::arena
