#pragma once

#include "learning/deeds.h"

namespace jalad::learning {

/// Something that the demonstrator made because of what the enemy had done.
struct Answer {
  std::string goal;
  std::string when;                ///< The goal's condition.
  game::Cycle cycle{};             ///< Of its first order.
  std::vector<std::string> makes;  ///< Roles that fight.

  /// For people.
  [[nodiscard]] std::string remark() const;

  void fields(auto&& visit) {
    visit("goal", goal);
    visit("when", when);
    visit("cycle", cycle);
    visit("makes", makes);
  }
};

/// For each goal that has a `when` and `means done`, the deeds that answered it, by index.
///
/// They are all those that made one kind of soldier or tower. The first must have come, or been
/// prepared for, soon after the `when` first held. And by the rules that kind must do better
/// against what the `when` speaks of than the army so far: it can hit what that cannot, outranges
/// it, or is a tower at home against soldiers. Of several such goals, the latest to be provoked is
/// answered.
std::map<std::string, std::vector<std::size_t>> find_answers(const std::vector<Deed>& deeds,
                                                             const Demonstration& demonstration);

/// How many to train: as many for each enemy as the orders ever asked for, at least as many as they
/// asked for against one, and no more than they made.
behaviors::Term size_of_answer(const std::vector<const Deed*>& orders, const behaviors::Goal& goal,
                               const Demonstration& demonstration);

/// The answers that the deeds are labeled as.
std::vector<Answer> answers_among(const std::vector<Deed>& deeds,
                                  const Demonstration& demonstration);
/// The goals for answers whose `when` never held in the game.
std::vector<std::string> unprovoked_goals(const Demonstration& demonstration);

/// Soldiers that were only trained as an answer go with any group, but none waits for them.
void stop_waiting_for(const std::vector<Answer>& answers, const std::vector<Deed>& deeds,
                      behaviors::Library& library);

}  // namespace jalad::learning
