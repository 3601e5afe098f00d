#include "arena/training/regimen.h"

#include <regex>

#include "support/error.h"
#include "support/fields.h"
#include "support/text.h"

namespace jalad::training {

void Regimen::check() const {
  using support::InputError;
  if (budget < least_budget || budget > most_budget)
    throw InputError("--budget-games takes from {} to {} games", least_budget, most_budget);
  if (lines && (*lines < 1 || *lines > std::min(most_lines, budget / least_budget)))
    throw InputError("--lines takes from 1 to {}, and each line needs {} games of the budget",
                     most_lines, least_budget);
  if (likeness && !(*likeness >= 0 && *likeness <= 1))
    throw InputError("--likeness takes a number from 0 to 1");
  for (const auto& level : resources) {
    if (level != "default") support::parse_named<game::StartingStock>(level);
  }
  constexpr std::size_t longest_name = 60;
  if (name.size() > longest_name ||
      (!name.empty() && !std::regex_match(name, std::regex("[a-zA-Z][a-zA-Z0-9_-]*"))))
    throw InputError(
        "--name takes a letter and then up to {} letters, digits and hyphens, such as my-rush",
        longest_name - 1);
}

std::string Regimen::options() const {
  std::string text = fmt::format("--budget-games {} --seed {}", budget, seed);
  for (const auto& [option, words] : {std::pair{"map", &maps},
                                      {"opponent", &opponents},
                                      {"resources", &resources},
                                      {"from", &from}}) {
    if (!words->empty()) text += fmt::format(" --{}", option);
    for (const auto& word : *words) text += " " + support::shell_word(word);
  }
  if (difficulty) text += fmt::format(" --difficulty {}", *difficulty);
  if (fog) text += " --fog";
  if (max_cycles != arena::usual_length)
    text += fmt::format(" --max-cycles {}", max_cycles.count());
  if (lines) text += fmt::format(" --lines {}", *lines);
  if (likeness) text += fmt::format(" --likeness {}", *likeness);
  if (!name.empty()) text += " --name " + name;
  return text;
}

}  // namespace jalad::training
