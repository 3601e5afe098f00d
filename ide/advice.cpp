#include "ide/advice.h"

#include <array>
#include <string_view>

namespace jalad::ide {
namespace {

struct Advice {
  std::string_view command;
  std::string_view control;
  bool ends_line = false;  ///< The command's arguments follow it.
};

constexpr std::array advice{
    Advice{"make one with 'jalad learn'", "make one with New, in Home"},
    Advice{"add a demonstration with 'jalad learn'",
           "learn a game in Annotate, or write a plan in Behaviors"},
    Advice{"record a trace with 'jalad record'", "play a game in Demonstrate"},
    Advice{"record one with 'jalad record'", "play a game in Demonstrate"},
    Advice{"run: jalad cases salvage", "press Salvage beside it in Home", true},
    Advice{"see 'jalad cases check'", "see what Behaviors says of its plans"},
    Advice{"see 'jalad cases history'", "see its versions in Behaviors"},
    Advice{"give the --casebase", "choose the case base"},
    Advice{"'jalad wargus check' says where those are kept",
           "Replays, in Home, lists those that Wargus has logged"},
    Advice{"copy the map's .smp and .sms files beside the log, or give 'jalad import' --map",
           "add the map's files, or choose a map for it in Replays"},
    Advice{"copy it beside this one", "add that file too"},
    Advice{"(give --resources low)", "(set Resources to low)"},
    Advice{"choose others with --slots", "choose other slots"},
    Advice{"choose another with --slot", "choose another slot"},
    Advice{"try --engine stratagus", "play it on Stratagus"},
    Advice{"--engine stratagus", "Stratagus as the engine"},
};

}  // namespace

std::string advice_for_pages(std::string message) {
  for (const auto& [command, control, ends_line] : advice) {
    for (auto at = message.find(command); at != std::string::npos; at = message.find(command, at))
      message.replace(at, ends_line ? message.find('\n', at) - at : command.size(), control);
  }
  return message;
}

}  // namespace jalad::ide
