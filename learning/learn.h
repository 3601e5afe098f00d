#pragma once

#include <string>

#include "casebase/episode.h"
#include "casebase/features.h"
#include "learning/annotation.h"

namespace jalad::learning {

struct Lesson {
  behaviors::Library library;  ///< One behavior for each goal, with its first episode.
  Notes notes;
};

/// Splits a demonstration into cases, named after `name`, which must be a valid_name().
/// Throws InputError if no order serves a goal.
Lesson learn(const traces::Trace& trace, const std::string& name,
             const behaviors::Vocabulary& vocabulary, const casebase::Features& features);

Lesson learn(const traces::Trace& trace, const std::string& name,
             const behaviors::Vocabulary& vocabulary, const casebase::Features& features,
             const casebase::LearningConfig& config);

/// The nearest thing to `text` that can begin a behavior's name.
std::string valid_name(const std::string& text);

}  // namespace jalad::learning
