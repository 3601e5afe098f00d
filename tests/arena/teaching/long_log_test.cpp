#include "arena/opponents/players.h"
#include "arena/teaching/importing.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Cycle;
using game::OrderKind;

/// A sparring player's base, with each click made twice. The soldiers are sent to and fro at home
/// for an hour, and then attack.
struct RestlessPlayer : game::Player {
  std::vector<game::Command> act(const game::View& view) override {
    std::vector<game::Command> commands;
    for (const auto& command : script->act(view)) {
      if (view.type(*view.find(command.order.actors.at(0))).is_soldier()) continue;
      commands.insert(commands.end(), command.order.kind == OrderKind::train ? 1 : 2, command);
    }
    game::Order march{OrderKind::move, {}, view.home() + game::Tile{8, 6 + ++beats / 10 % 3}};
    for (const auto* unit : view.own()) {
      if (view.type(*unit).is_soldier() && march.actors.size() < 12)
        march.actors.push_back(unit->id);
    }
    if (view.now() > Cycle(110'000))
      march = {OrderKind::attack, march.actors, {}, view.enemies().at(0)->id};
    if (beats % 5 == 0 && !march.actors.empty()) commands.insert(commands.end(), 2, {march});
    return commands;
  }

  std::unique_ptr<game::Player> script = opponents::make_player("soldier-rush", 1);
  int beats = 0;
};

using RealLongLog = RealEngineTest;

TEST_F(RealLongLog, IsPlayedBackAndReenactedToItsEndAndTeachesAWin) {
  const support::TemporaryFolder folder;
  const auto log = folder / "game.log";
  const auto played = arena::Arena(rules(), {arena::real_engine, installation})
                          .play({.map = "homestead",
                                 .player = "restless",
                                 .opponent = "idle",
                                 .max_cycles = Cycle(130'000),
                                 .replay = log,
                                 .stand_in = std::make_shared<RestlessPlayer>()});
  ASSERT_EQ(played.result, game::Result::win);
  auto text = support::read_text(log);
  const auto older = folder / "older.log";
  support::write_file(older, text.replace(text.find("3, 3, 2"), 7, "3, 2, 0"));
  for (const auto& file : {log, older}) {
    const auto trace = quoted(folder / "t.jsonl.zst");
    const auto json = jalad("import --json " + quoted(file) + " -o " + trace).json();
    EXPECT_EQ(json["exact"].boolean(), file == log);
    EXPECT_EQ(json["result"].string(), "win");
    EXPECT_GT(json["cycles"].integer(), 110'000);
    EXPECT_GT(json["ran"].integer(), 25'000);
    const auto base = " --casebase " + quoted(support::Path(file).replace_extension(".db"));
    jalad(fmt::format("learn {}{}", trace, base));
    EXPECT_EQ(jalad("play --json --map two-fords --opponent idle" + base).json()["result"].string(),
              "win");
  }
}

}  // namespace
}  // namespace jalad::tests
