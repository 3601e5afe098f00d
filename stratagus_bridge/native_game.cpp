#include "stratagus_bridge/native_game.h"

#include "stratagus_bridge/ai_scripts.h"
#include "stratagus_bridge/files/replay_log.h"
#include "stratagus_bridge/greeting.h"
#include "stratagus_bridge/staged_map.h"
#include "support/fields.h"

namespace jalad::stratagus_bridge {
namespace {

using wargus_files::lua_string;

std::string settings_for(const game::Setup& setup, const std::string& map) {
  std::string presets;
  const auto header = game_header(setup, map);
  for (const auto& player : header.players) {
    presets += fmt::format("{{ AIScript = {}, Race = {}, Team = {}, Type = {} }},",
                           lua_string(player.script), player.race, player.team,
                           static_cast<int>(player.type));
  }
  return fmt::format(
      "stride = {}, map = {}, difficulty = {}, resources = {}, fog = {}, presets = {{{}}}, {}",
      game::beat.count(), lua_string(map), header.setting("Difficulty"),
      header.setting("Resources"), setup.fog, presets, AiScripts(header).settings());
}

}  // namespace

game::Cycle play_natively(Installation installation, const game::Setup& setup,
                          game::Cycle max_cycles, const support::Path& logs) {
  installation.watch = true;
  const StagedMap map(installation, setup.map);
  Session session(installation, "native", settings_for(setup, map.path()), "", logs);
  const auto greeting = Greeting::receive(session);
  for (const auto& seat : setup.all_seats()) greeting.require_ai(seat.stock_ai);
  game::Cycle last{};
  while (const auto message = last < max_cycles ? session.receive_until_left() : std::nullopt) {
    if (const auto* cycle = message->find("cycle")) last = support::from_json<game::Cycle>(*cycle);
    if (message->find("over") == nullptr) continue;
    session.linger();
    break;
  }
  return last;
}

}  // namespace jalad::stratagus_bridge
