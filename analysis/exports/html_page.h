#pragma once

#include <string>

#include "game/rules.h"
#include "support/json.h"

namespace jalad::exports {

/// Makes a report's figures a page that needs no other file. Its script and styles are built from
/// ide/web/src/report.
class HtmlPage {
 public:
  /// Throws InputError if this installation lacks them.
  HtmlPage();

  [[nodiscard]] std::string of(support::Json figures, const std::string& name,
                               const game::Rules& rules) const;

 private:
  std::string script_;
  std::string styles_;
};

}  // namespace jalad::exports
