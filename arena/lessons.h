#pragma once

#include <string>
#include <vector>

#include "casebase/features.h"
#include "casebase/store.h"
#include "learning/learn.h"

namespace jalad::arena {

/// The given files, and the traces in the given folders and below them, in order of name.
std::vector<support::Path> find_traces(const std::vector<support::Path>& paths);

struct Learned {
  support::Path file;
  bool duplicate = false;  ///< The case base already had it, so there is no lesson.
  learning::Lesson lesson;
};

/// Adds the cases of all the demonstrations to a case base, or on any error, none. The case base is
/// made if it does not exist.
std::vector<Learned> learn_into(const support::Path& case_base,
                                const std::vector<support::Path>& paths, const game::Rules& rules,
                                const casebase::Features& features);

/// The cases in a case base; for an empty path, those learned from the bundled demonstrations.
casebase::Snapshot load_cases(const support::Path& case_base, const game::Rules& rules,
                              const casebase::Features& features);

}  // namespace jalad::arena
