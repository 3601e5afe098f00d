#include "arena/match/lineup.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "game/basics.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::arena {
namespace {

using support::InputError;

/// Nothing unless the text is a number, with or without spaces around it.
std::optional<int> number_in(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

SeatedPlayer seat_from(const std::string& text) {
  const auto equals = text.find('=');
  const auto slot = number_in(text.substr(0, equals));
  const auto name = text.find_first_not_of(' ', equals + 1);
  if (equals == std::string::npos || !slot || name == std::string::npos)
    throw InputError("'{}' is no seat; write a slot and a player, such as 0=jalad", text);
  return {*slot, text.substr(name)};
}

Teams teams_from(const std::string& text) {
  Teams teams;
  for (const auto& team :
       text.empty() ? std::vector<std::string_view>() : support::split(text, '/')) {
    auto& slots = teams.emplace_back();
    for (const auto& word : support::split(team, ',')) {
      const auto slot = number_in(word);
      if (!slot)
        throw InputError("'{}' are no teams; write the slots of each, such as 0,1/2,3", text);
      slots.push_back(*slot);
    }
  }
  return teams;
}

}  // namespace

Lineup Lineup::parse(const std::vector<std::string>& seats, const std::string& teams) {
  Lineup lineup{{}, teams_from(teams)};
  for (const auto& text : seats) lineup.seats.push_back(seat_from(text));
  lineup.check();
  return lineup;
}

void Lineup::check() const {
  if (seats.size() < 2 || seats.size() > game::player_slots)
    throw InputError("a game has from 2 to {} seats, and this one has {}", game::player_slots,
                     seats.size());
  for (const auto& seat : seats) {
    if (seat.slot < 0 || seat.slot >= game::player_slots)
      throw InputError("there is no slot {}; a seat takes one from 0 to {}", seat.slot,
                       game::player_slots - 1);
    if (std::ranges::count(seats, seat.slot, &SeatedPlayer::slot) > 1)
      throw InputError("slot {} has two seats; give each player a slot of its own", seat.slot);
  }
  std::vector<int> teamed;
  for (const auto& team : teams) {
    for (const int slot : team) {
      if (std::ranges::count(seats, slot, &SeatedPlayer::slot) == 0)
        throw InputError("the teams have slot {}, which has no seat; add one, or take it out",
                         slot);
      if (game::contains(teamed, slot))
        throw InputError("the teams have slot {} twice; put it in one of them", slot);
      teamed.push_back(slot);
    }
  }
  if (allies_of(seats[0].slot).size() + 1 == seats.size())
    throw InputError("all the seats are in one team; part the teams with '/', as in 0,1/2,3");
}

std::vector<int> Lineup::allies_of(int slot) const {
  for (auto team : teams) {
    if (std::erase(team, slot) == 0) continue;
    std::ranges::sort(team);
    return team;
  }
  return {};
}

bool Lineup::on_the_first_team(int slot) const {
  return slot == seats.at(0).slot || game::contains(allies_of(slot), seats[0].slot);
}

std::string Lineup::enemies() const {
  std::vector<std::string> names;
  for (const auto& seat : seats) {
    if (!on_the_first_team(seat.slot)) names.push_back(seat.player);
  }
  return support::join(names, " + ");
}

std::string Lineup::options() const {
  std::vector<std::string> words;
  words.reserve(seats.size() + 1);
  for (const auto& [slot, player] : seats)
    words.push_back("--seat " + support::shell_word(fmt::format("{}={}", slot, player)));
  std::vector<std::string> parts;
  parts.reserve(teams.size());
  for (const auto& team : teams) parts.push_back(fmt::format("{}", fmt::join(team, ",")));
  if (!parts.empty()) words.push_back("--teams " + support::join(parts, "/"));
  return support::join(words, " ");
}

}  // namespace jalad::arena
