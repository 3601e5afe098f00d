#pragma once

#include <map>
#include <string>
#include <vector>

#include "planexec/reflexes/posh.h"

namespace jalad::reflexes {

/// A sentence for each call whose arguments go nowhere: to a part of the plan that has too few
/// variables, or to one of the `plain` senses and acts, which take none.
std::vector<std::string> unused_arguments(const Plan& plan, const Repertoire& all,
                                          const Repertoire& plain, const std::string& source);

/// Looks up the names of a plan, and collects those that are unknown. A name that is spelled
/// exactly so comes first, and then one in another case or with `_` for `-`, and last the class
/// at the end of a Java name, as in `my.bot.IdleWorker` for `idle-worker`.
class Linker {
 public:
  Linker(const Plan& plan, const Repertoire& repertoire);

  /// In the order of definitions_in().
  std::vector<Posh::Node> nodes();
  std::vector<Posh::Test> tests(const Senses& senses);
  std::vector<Posh::Branch> branches(const Levels& levels);

  /// Throws InputError if anything was wrong.
  void report(const std::string& source) const;

 private:
  Posh::Target target(const Name& name, bool may_sense);
  void check_variables(const Name& call);
  void complain(Place place, std::string cause) {
    problems_.emplace(std::pair(place.line, place.column), std::move(cause));
  }

  const Plan& plan_;
  const Repertoire& repertoire_;
  std::vector<std::string> node_names_;
  Arguments variables_;  // Of the node that is being linked.
  std::map<std::pair<int, int>, std::string> problems_;
};

/// Has all that called the part `before` call the one that is named `after`.
void redirect_calls(Plan& plan, const std::string& before, const std::string& after);

}  // namespace jalad::reflexes
