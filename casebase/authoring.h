#pragma once

// The changes that an author makes to a case base, with their checks. Refusals throw InputError,
// and change nothing.

#include "behaviors/manuscript.h"
#include "casebase/store.h"

namespace jalad::casebase {

/// With its versions and episodes.
void rename_behavior(Store& store, const std::string& name, const std::string& new_name);

/// A behavior's wording without its name, by which it is known after a renaming.
std::string_view nameless(std::string_view wording);

/// What the behavior that a game played is called now: if its name is gone, that of the only one
/// that has had its wording.
std::string present_name(const Store& store, const Snapshot& cases, const std::string& name,
                         const std::string& wording);

/// As Store::undo(), unless the earlier version uses a goal that has been changed or deleted since.
void undo_change(Store& store, const std::string& name, const game::Rules& rules);

/// Makes changes to the goals, unless some behavior or episode would no longer fit them.
void change_goals(Store& store, const game::Rules& rules, const std::function<void()>& changes);

/// What importing a text would take away from a case base.
struct Displaced {
  std::vector<std::string> reworded;  ///< The behaviors that would get a new version.
  /// A sentence for each edit that it would undo, switch that it would throw, goal that it would
  /// define otherwise, and behavior that would lose episodes.
  std::vector<std::string> remarks;
  /// Those last two as they are now, as a text to import. No version keeps them.
  std::string backup;
};

Displaced displaced_by(const behaviors::Manuscript& text, const Store& store,
                       const game::Rules& rules);

/// Stores a text, whose goals take the place of those of their names. Returns how many behaviors
/// are new or have new text.
int import_text(const behaviors::Manuscript& text, Store& store, const game::Rules& rules);

}  // namespace jalad::casebase
