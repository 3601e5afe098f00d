#pragma once

#include <set>

#include "behaviors/term_reader.h"

namespace jalad::behaviors {

/// Turns the syntax of one behavior's steps into values.
class StepReader {
 public:
  /// A `lone` step has been taken out from among those that it names.
  explicit StepReader(TermReader& terms, bool lone = false) : terms_(terms), lone_(lone) {}

  /// The steps among a node's parts.
  std::vector<Step> body(const Syntax& node);

 private:
  /// Does nothing unless `node` is a step.
  void add_step(const Syntax& node, Flow flow, std::vector<Step>& siblings);
  void add_clauses(const Syntax& node, Flow flow, const std::vector<Step>& siblings, Step& step);
  [[nodiscard]] std::vector<std::string> predecessors(const Syntax& node, Flow flow,
                                                      const std::vector<Step>& siblings) const;
  Block block(const Syntax& node);
  std::vector<Share> shares(const Syntax& node);
  Action action(const Syntax& node);
  void check_product(const Syntax& node, Verb verb) const;
  void check_whole(const Syntax& node, const Action& action) const;
  void add_detail(const Syntax& node, Action& action);
  void add_manoeuvre_detail(const Syntax& node, Action& action);
  void only_if(bool fits, const Syntax& node, Verb verb) const;

  TermReader& terms_;
  bool lone_;
  bool in_group_ = false;
  std::set<std::string> labels_;
  std::vector<std::string> groups_;
  std::vector<const Syntax*> partners_;  // They can be named before they are defined.
};

}  // namespace jalad::behaviors
