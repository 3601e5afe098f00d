#pragma once

// Stores lessons: each as a new demonstration, in place of what its game taught before, or not at
// all.

#include "arena/teaching/lessons.h"

namespace jalad::arena {

/// Lessons are learned under this name and renamed when they are filed, so that a copy of a
/// demonstration is recognized whatever it is called.
constexpr auto draft_name = "draft";

/// A lesson that is not yet in a case base.
struct LessonDraft {
  Learned learned;
  std::string name;  ///< For its demonstration, if that is new.
  std::string game;  ///< Its game_hash().
  bool labeled = false;
  bool required = false;   ///< If it cannot be filed, none is.
  std::string learned_as;  ///< What was_learned_as() takes it for, if anything.
};

/// In one transaction, and passing over the drafts that have an error. `vocabulary` is as for
/// Store::snapshot(). Throws InputError if a required one cannot be filed, or none can.
std::vector<Learned> file_lessons(casebase::Store& store, std::vector<LessonDraft> drafts,
                                  const behaviors::Vocabulary& vocabulary,
                                  const casebase::ExperienceConfig& config);

/// Throws InputError if every one has an error.
void require_a_lesson(const std::vector<LessonDraft>& drafts);

}  // namespace jalad::arena
