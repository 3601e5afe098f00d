#pragma once

#include <map>
#include <string>
#include <vector>

#include "planexec/reflexes/posh.h"

namespace jalad::reflexes {

/// Looks up the names of a plan, and collects those that are unknown. A name that is spelled
/// exactly so comes first, and then one in another case or with `_` for `-`.
class Linker {
 public:
  Linker(const Plan& plan, const Repertoire& repertoire);

  /// The action patterns, and then the competences.
  std::vector<Posh::Node> nodes();
  std::vector<Posh::Test> tests(const Senses& senses);
  std::vector<Posh::Branch> branches(const Levels& levels);

  /// Throws InputError if anything was wrong.
  void report(const std::string& source) const;

 private:
  Posh::Target target(const Name& name, bool may_sense);
  void complain(Place place, std::string cause) {
    problems_.emplace(std::pair(place.line, place.column), std::move(cause));
  }

  const Plan& plan_;
  const Repertoire& repertoire_;
  std::vector<std::string> node_names_;
  std::map<std::pair<int, int>, std::string> problems_;
};

}  // namespace jalad::reflexes
