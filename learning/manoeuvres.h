#pragma once

#include "learning/deeds.h"
#include "learning/ordering.h"

namespace jalad::learning {

/// What a group did that a plain attack would not repeat.
struct Manoeuvre {
  enum class Kind {
    sortie,        ///< A raid, or a scout's round, which ends by itself.
    post,          ///< Holding a place.
    assault,       ///< The main attack, made in a way of its own.
    builders_walk  ///< A worker was sent ahead to a site.
  };

  Kind kind = Kind::sortie;
  std::optional<behaviors::Call> goal;
  behaviors::Step step;
  Interval when;
  std::size_t building = 0;  ///< Of a builder's walk, that deed's index.

  /// Whether its moves are for the sake of a goal that they do not advance themselves.
  [[nodiscard]] bool prepares(const behaviors::Condition& success,
                              const behaviors::Vocabulary& vocabulary) const;
};

/// Cuts the units' outings into manoeuvres, and gives each deed the one that it is a part of.
void find_manoeuvres(std::vector<Deed>& deeds, const Demonstration& demonstration);

inline bool in_assault(const Deed& deed) {
  return deed.manoeuvre && deed.manoeuvre->kind == Manoeuvre::Kind::assault;
}

/// A step for each manoeuvre of these deeds. Sorties that are alike become one repeat. An assault
/// is repeated `to_the_end`, unless the goal above sees to that.
std::vector<TimedStep> fold_manoeuvres(const std::vector<const Deed*>& deeds, bool to_the_end);

}  // namespace jalad::learning
