#pragma once

#include <string>

#include "analysis/diagnosis/diagnosis.h"
#include "support/json.h"

namespace jalad::diagnosis {

std::string diff_of(const Proposal& proposal);

/// Findings and their fixes are numbered from 1.
support::Json fix_json(const Proposal& proposal, int number);
support::Json finding_json(const Finding& finding, int number);

}  // namespace jalad::diagnosis
