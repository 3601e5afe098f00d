#pragma once

#include <string>

#include "analysis/diagnosis/diagnosis.h"
#include "arena/repair/keep_list.h"
#include "casebase/store.h"
#include "planexec/reflexes/config.h"

namespace jalad::arena {

/// A behavior of some cases after a remedy. Throws InputError if they lack it, or it no longer
/// fits.
behaviors::Behavior remedied(const casebase::Snapshot& cases, const diagnosis::Remedy& remedy);

struct Mended {
  std::string diff;
  int version = 0;  ///< The behavior's, afterwards.
};

/// The proposal with its behavior's present name, which may have changed since the game.
diagnosis::Proposal as_named_in(const casebase::Store& store, const casebase::Snapshot& cases,
                                diagnosis::Proposal proposal);

/// Makes a proposed fix in a case base, unless `dry_run`. Throws as remedied() does, and if it
/// would touch what is in `keep`.
Mended mend(casebase::Store& store, const diagnosis::Proposal& proposal,
            const behaviors::Vocabulary& vocabulary, bool dry_run = false,
            const KeepList& keep = {});

/// The version of the behavior that a fix made since the game, if that has not been undone.
std::optional<int> made_in(const casebase::Store& store, const diagnosis::Proposal& proposal,
                           const casebase::Snapshot& cases);

struct Unmended {
  int version = 0;        ///< The behavior's, afterwards.
  std::vector<int> lost;  ///< The later versions that could not be made again.
};

/// Takes a fix back, and makes the later ones again as far as they are among `others`. If some
/// version would be lost, it changes nothing unless `anyway`.
Unmended unmend(casebase::Store& store, const diagnosis::Proposal& proposal,
                const std::vector<diagnosis::Proposal>& others, const game::Rules& rules,
                bool anyway);

/// Why the reflexes would not run with one more drive, if they run without it.
std::optional<std::string> fault_in_drive(const std::string& drive,
                                          const reflexes::ReflexConfig& config,
                                          const behaviors::Vocabulary& vocabulary);

/// Adds a proposed drive to a .lap file, unless `dry_run`, and gives the diff. Without the file, it
/// starts from the reflexes that played.
std::string add_drive(const support::Path& plan, const diagnosis::Proposal& proposal,
                      bool dry_run = false);
/// Likewise, but it throws InputError if the drive names a sense or act that nothing supplies.
std::string add_drive(const support::Path& plan, const diagnosis::Proposal& proposal,
                      const behaviors::Vocabulary& vocabulary, bool dry_run = false);

}  // namespace jalad::arena
