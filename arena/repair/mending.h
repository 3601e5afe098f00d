#pragma once

#include <string>

#include "analysis/diagnosis/diagnosis.h"
#include "arena/repair/keep_list.h"
#include "casebase/store.h"

namespace jalad::arena {

/// A behavior of some cases after a remedy. Throws InputError if they lack it, or it no longer
/// fits.
behaviors::Behavior remedied(const casebase::Snapshot& cases, const diagnosis::Remedy& remedy);

struct Mended {
  std::string diff;
  int version = 0;  ///< The behavior's, afterwards.
};

/// Makes a proposed fix in a case base, unless `dry_run`. Throws as remedied() does, and if it
/// would touch what is in `keep`.
Mended mend(casebase::Store& store, const diagnosis::Proposal& proposal,
            const behaviors::Vocabulary& vocabulary, bool dry_run = false,
            const KeepList& keep = {});

/// Adds a proposed drive to a .lap file, unless `dry_run`, and gives the diff. Without the file, it
/// starts from the reflexes that played.
std::string add_drive(const support::Path& plan, const diagnosis::Proposal& proposal,
                      bool dry_run = false);

}  // namespace jalad::arena
