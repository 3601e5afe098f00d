#include "cli/clinic.h"

#include "traces/reader.h"

namespace jalad::cli {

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

}  // namespace jalad::cli
