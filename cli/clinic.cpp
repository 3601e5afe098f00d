#include "cli/clinic.h"

#include "traces/reader.h"

namespace jalad::cli {

using diagnosis::Proposal;
using support::Json;

Clinic::Clinic(const Options& options)
    : rules(options.load_rules()),
      vocabulary(options.vocabulary(rules)),
      catalog(options.catalog(vocabulary)) {}

diagnosis::Diagnosis Clinic::examine(
    const support::Path& file,
    const std::function<void(const diagnosis::AbstractTrace&)>& look) const {
  auto words = vocabulary;
  diagnosis::Detector detector(catalog, words);
  stream_trace(file, words, detector);
  if (look) look(detector.trace());
  return diagnosis::diagnose(detector);
}

std::string diff_of(const Proposal& proposal) {
  return support::diff(proposal.before, proposal.after);
}

Json fix_json(const Proposal& proposal, int number) {
  const auto& remedy = proposal.remedy;
  return Json::object({{"fix", number},
                       {"name", remedy.fix.name},
                       {"description", remedy.fix.description},
                       {"behavior", remedy.behavior},
                       {"diff", diff_of(proposal)}});
}

}  // namespace jalad::cli
