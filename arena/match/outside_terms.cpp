#include "arena/match/outside_terms.h"

#include "game/basics.h"
#include "support/error.h"

namespace jalad::arena {

void OutsideTerms::check(const std::string& player) const {
  using support::InputError;
  if (!is_outside(player)) return;
  const auto command = player.substr(outside_prefix.size());
  if (command.find_first_not_of(' ') == std::string::npos)
    throw InputError("name a command after '{0}', as in \"{0}python3 bot.py\"", outside_prefix);
  if (player == caller_name) {
    if (has_caller) return;
    throw InputError("{} can take one seat, in 'play', 'record' or 'versus'", caller_name);
  }
  // Quoted, so that no character of it can hide another.
  if (!allow_all && !game::contains(allowed, player))
    throw InputError(
        "the file names a player that runs the command {:?}; if you trust it, add "
        "--allow-exec",
        command);
  if (!std::filesystem::is_directory(folder))
    throw InputError("{}: {} is to run in this folder, which is not there; give --exec-folder",
                     folder.string(), player);
}

}  // namespace jalad::arena
