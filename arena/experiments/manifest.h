#pragma once

#include <string>
#include <vector>

#include "arena/experiments/experiment.h"

namespace jalad::arena {

/// The version or hash of something that the games depend on.
struct Fingerprint {
  std::string of;
  std::string value;

  bool operator==(const Fingerprint&) const = default;

  void fields(auto&& visit) {
    visit("of", of);
    visit("value", value);
  }
};

/// An experiment with all that decides its games.
struct Manifest {
  int version = 1;
  Experiment experiment;
  std::vector<Fingerprint> fingerprints;

  /// Reads a manifest, or an experiment file as one without fingerprints.
  static Manifest read(const support::Path& path);
  [[nodiscard]] std::string hash() const;
  /// Throws InputError, naming it, if one of our fingerprints is not among `found`.
  void require(const std::vector<Fingerprint>& found) const;

  void fields(auto&& visit) {
    visit("manifest", version);
    visit("experiment", experiment);
    visit("fingerprints", fingerprints);
  }
};

}  // namespace jalad::arena
