#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planexec/knowledge.h"

namespace jalad::planexec {

/// Says why a plan for `win` is passed over in one state, while there is a plan that is not: it is
/// not sound, or only flyers can get to the enemy and it has none.
class PlanFilter {
 public:
  PlanFilter(const Knowledge& knowledge, const game::View& view);
  [[nodiscard]] std::optional<std::string> objection(const std::string& plan) const;

 private:
  const Knowledge& knowledge_;
  bool must_be_sound_ = false;
  bool must_fly_ = false;
  bool must_sail_ = false;
  bool landlocked_ = false;
};

/// A plan that a player could follow.
struct Proposal {
  const Outline* outline = nullptr;
  casebase::Score score;
};

/// The feasible plans that the filter lets through, the best scored first.
std::vector<Proposal> proposals(const Knowledge& knowledge, const game::View& view);

/// At most `size` of some proposals. Each is the best that is left, once its likeness to those that
/// are already taken has been counted against it. The plan called `first` is taken before all.
std::vector<Proposal> shortlist(std::vector<Proposal> all, int size, const game::Rules& rules,
                                const std::string& first = "");

}  // namespace jalad::planexec
