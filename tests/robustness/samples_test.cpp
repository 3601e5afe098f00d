#include <fmt/core.h>
#include <gmock/gmock.h>

#include "game/claims.h"
#include "game/job.h"
#include "planexec/tactics/squads.h"
#include "support/archive.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/studio.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// SQLite's header has a case base's format in bytes 60 to 63.
constexpr int format_byte = 63;

struct SampleGame {
  const char* file;
  int cycle;
  const char* state_hash;
};

/// It works on a copy, as opening a file may migrate it.
class Samples : public testing::Test {
 protected:
  explicit Samples(const char* version) {
    std::filesystem::copy(support::bundled("tests/samples") / version, folder.path(),
                          std::filesystem::copy_options::recursive);
  }

  Exit run(const std::string& arguments) {
    return shell(
        fmt::format("cd {} && {} {}", quoted(folder.path()), quoted(JALAD_PROGRAM), arguments));
  }

  void expect_to_open_and_play_on(const SampleGame& game) {
    SCOPED_TRACE(game.file);
    const auto resume = [&](int end) {
      return run(fmt::format("resume {}.checkpoint --json --max-cycles {}", game.file, end)).json();
    };
    const auto stopped = resume(1);
    EXPECT_EQ(stopped["cycles"].integer(), game.cycle);
    EXPECT_EQ(stopped["state_hash"].string(), game.state_hash);
    const auto resumed = resume(game.cycle + 3000);
    EXPECT_EQ(resumed["cycles"].integer(), game.cycle + 3000);
    EXPECT_GT(resumed["orders"].integer(), stopped["orders"].integer());
  }

  /// The trace of the first six beats after a checkpoint.
  std::string next_beats(const char* name, int from) {
    run(fmt::format("resume {}.checkpoint --max-cycles {} --trace on.jsonl", name, from + 90));
    const auto text = support::read_text(folder / "on.jsonl");
    return text.substr(text.find(fmt::format(R"("t":"frame","cycle":{})", from)));
  }

  support::TemporaryFolder folder;
};

struct Version1 : Samples {
  Version1() : Samples("v1") {}
};

TEST_F(Version1, ACaseBaseKeepsItsBehaviorsEpisodesAndHistory) {
  EXPECT_EQ(run("cases export --casebase cases.db").out,
            support::read_text(folder / "cases.jalad"));
  EXPECT_THAT(run("cases history archers --casebase cases.db").out, HasSubstr("+   train melee"));
  EXPECT_EQ(run("cases undo archers --casebase cases.db").code, 0);
}

TEST_F(Version1, ACaseBaseIsMigratedOnlyByAChangeThatSucceeds) {
  namespace fs = std::filesystem;
  const auto file = folder / "experienced.db";
  const std::string base = " --casebase experienced.db";
  const auto before = support::read_bytes(file);
  const auto read = [&] {
    for (const auto* command : {"cases list", "cases check", "cases history mine",
                                "play --map forest-wall --opponent idle --max-cycles 30"})
      EXPECT_EQ(run(command + base).code, 0) << command;
  };
  fs::permissions(file, fs::perms::owner_read);
  read();
  fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
  read();
  EXPECT_EQ(run("cases disable mine absent" + base).code, 2);
  EXPECT_TRUE(support::read_bytes(file) == before);

  EXPECT_EQ(run("cases disable mine" + base).code, 0);
  EXPECT_EQ(support::read_bytes(file)[format_byte], 3);
  run("cases enable mine" + base);
  EXPECT_EQ(run("cases export" + base).out, support::read_text(folder / "experienced.jalad.gz"));
}

TEST_F(Version1, BehaviorsAsTextAreReadWhole) {
  EXPECT_THAT(run("cases import behaviors.jalad --casebase a.db").out,
              HasSubstr("Read 4 behaviors"));
  run("cases import cases.jalad --casebase b.db");
  EXPECT_EQ(run("cases export --casebase b.db").out, support::read_text(folder / "cases.jalad"));
}

TEST_F(Version1, ADemonstrationIsLearnedAndTakesLabels) {
  EXPECT_THAT(run("annotate demonstration.jsonl.zst").out, HasSubstr("14282     90  win"));
  EXPECT_THAT(run("annotate demonstration.jsonl.zst --labels labels.txt -o new.jsonl").out,
              HasSubstr("2 orders took other labels"));
  run("learn demonstration.jsonl.zst --casebase new.db");
  EXPECT_THAT(run("cases list --casebase new.db").out, HasSubstr("demonstration/destroy-all"));
}

TEST_F(Version1, ATraceExplainsItsOrdersAndIsDiagnosedWithPatterns) {
  EXPECT_THAT(run("trace game.jsonl.zst --order 5").out,
              HasSubstr("score 0.856, relevance 1.000: demonstration/economy-4"));
  EXPECT_THAT(run("trace game.jsonl.zst").out, HasSubstr("22   5791  harvest at 4,20"));
  EXPECT_EQ(run("diagnose game.jsonl.zst --patterns patterns.jalad --casebase cases.db").code, 0);
}

TEST_F(Version1, ReflexesAreLinked) {
  EXPECT_THAT(run("reflexes check reflexes.lap").out,
              HasSubstr("1 drive, 1 competence and 1 action pattern\n"));
}

TEST_F(Version1, ACheckpointPlaysOnWithItsPast) {
  const auto resumed =
      run("resume game.checkpoint --max-cycles 9000 --trace on.jsonl --json").json();
  EXPECT_EQ(resumed["cycles"].integer(), 9001);
  EXPECT_GT(resumed["produced"]["unit-peasant"].integer(), 8);
  EXPECT_THAT(run("trace on.jsonl").out, HasSubstr("22   5791  harvest at 4,20"));
}

TEST_F(Version1, EveryCheckpointOpensAtItsPositionAndPlaysOn) {
  expect_to_open_and_play_on({"battle", 13111, "42a381275096c513"});
  expect_to_open_and_play_on({"search", 151, "1df1b3dd78476b7c"});
  expect_to_open_and_play_on({"two-agents", 15301, "e05dee75d644229e"});
  expect_to_open_and_play_on({"scripts", 9001, "3fde470303dc199f"});
  expect_to_open_and_play_on({"machines", 3001, "cec109c80605612a"});
}

TEST_F(Version1, ABattleAndASearchGoOnWhereTheyStood) {
  EXPECT_THAT(next_beats("battle", 13'111), HasSubstr(R"("t":"squad","squad":3,"node":149,)"));
  EXPECT_THAT(next_beats("search", 151), HasSubstr(R"("t":"thought","node":3,"steps":24)"));
}

struct OutsidePlayer {
  int turns = 0;
  game::Job job;
  game::Claims claims;
  game::Order order;
  game::Unit unit;
  tactics::Squads squads;
  std::string last;

  void saved(auto&& keep) { keep(turns, job, claims, order, unit, squads, last); }
};

TEST_F(Version1, WhatAnotherProgramPackedOfOurTypesIsUnpacked) {
  OutsidePlayer player;
  support::unpack(support::read_bytes(folder / "player.archive"), player);
  EXPECT_EQ(player.turns, 7);
  EXPECT_EQ(player.job.site, (game::Tile{3, 4}));
  EXPECT_EQ(player.job.changed.count(), 90);
  EXPECT_EQ(player.claims.owners.at(game::UnitId{5}), 2);
  EXPECT_TRUE(player.order.queued);
  EXPECT_EQ(player.unit.amount, 100);
  EXPECT_EQ(player.squads.all.at(0).feared, std::vector{game::UnitId{9}});
  EXPECT_EQ(player.last, "end");
}

TEST_F(Version1, ACaseBaseKeepsItsExperienceAndWhatWasEditedOrSwitchedOff) {
  const std::string base = " --casebase experienced.db";
  const auto exported = support::read_text(folder / "experienced.jalad.gz");
  EXPECT_EQ(run("cases export" + base).out, exported);
  EXPECT_THAT(run("cases history mine" + base).out, HasSubstr("+   train ranged up to 4"));
  EXPECT_THAT(run("play --map forest-wall --opponent idle --max-cycles 3000 --learn" + base).out,
              HasSubstr("episodes to experienced.db"));
  EXPECT_GT(run("cases export" + base).out.size(), exported.size());
  run("cases undo mine" + base);
  EXPECT_THAT(run("cases show mine" + base).out, HasSubstr("train melee up to 10"));
}

struct Version1Workspace : StudioTest {
  Version1Workspace() {
    std::filesystem::copy(support::bundled("tests/samples/v1/workspace"), folder / "work",
                          std::filesystem::copy_options::recursive);
  }

  const std::string resumed =
      R"({"trace": "traces/mine-on-homestead-resumed.jsonl.zst", "casebase": "mine.db")";
};

TEST_F(Version1Workspace, ItsTracesCasesEditsAndDraftsAreAllThere) {
  const auto listing = call("workspace");
  ASSERT_EQ(listing["traces"].array().size(), 4U);
  for (const auto& trace : listing["traces"].array()) EXPECT_EQ(trace["ending"]["result"], "draw");
  const auto behavior = call("behaviors", R"({"casebase": "mine.db"})")["behaviors"].array().at(0);
  EXPECT_EQ(behavior["version"], 2);
  EXPECT_EQ(behavior["record"]["games"], 3);
  EXPECT_THAT(call("reflexes/open")["text"].string(), HasSubstr("(AP tidy"));
  EXPECT_EQ(call("drafts")["patterns"]["value"]["text"], "# not saved yet");
  EXPECT_EQ(call("traces/origin", resumed + "}")["resumed_at"], 1996);
}

TEST_F(Version1Workspace, ItsTournamentIsARunAndItsTrashIsRestored) {
  const auto games = call("runs/open", R"({"folder": "tournaments/mine-1"})")["games"].array();
  ASSERT_EQ(games.size(), 2U);
  EXPECT_EQ(games[1]["trace"], "tournaments/mine-1/0002-forest-wall-idle-slot1-seed1.jsonl.zst");
  const auto trace = call("trash/restore", call("trash")["items"].array().at(0).dump())["name"];
  EXPECT_EQ(trace, "traces/mine-on-ridge-gap.jsonl.zst");
  EXPECT_EQ(call("traces/origin", support::Json::object({{"trace", trace}}).dump())["casebase"],
            "mine.db");
}

TEST_F(Version1Workspace, ItsFailuresAreFoundByTheBundledPatternsAndItsOwn) {
  std::vector<std::string> found;
  const auto diagnosis = call("diagnosis", resumed + "}");
  for (const auto& finding : diagnosis["findings"].array())
    found.push_back(finding["pattern"].string());
  EXPECT_THAT(found, testing::IsSupersetOf({"no_soldiers", "lonely"}));
}

TEST_F(Version1Workspace, ItsGameIsResumedWithTheCasesThatPlayedIt) {
  call("games/resume", resumed + R"(, "cycle": 5000})");
  EXPECT_EQ(last_job()["state"], "done");
}

TEST_F(Version1, ARunsResultsAreMergedWithoutPlaying) {
  EXPECT_THAT(run("experiment run/manifest.json --out run --merge --json").out,
              HasSubstr("5b7a29b141660f90"));
}

TEST_F(Version1, WhatANewerJaladWroteIsRefusedAndLeftAlone) {
  const auto change = [&](const char* name, const std::string& from, const std::string& to) {
    auto bytes = support::read_bytes(folder / name);
    support::write_file(folder / name, bytes.replace(bytes.find(from), from.size(), to));
  };
  change("game.checkpoint", "jalad-checkpoint 1", "jalad-checkpoint 99");
  change("run/manifest.json", "\"manifest\": 1", "\"manifest\": 99");
  support::write_file(folder / "new.jsonl", "{\"t\":\"jalad-trace\",\"version\":99}\n");
  auto base = support::read_bytes(folder / "cases.db");
  base[format_byte] = 99;
  support::write_file(folder / "cases.db", base);
  for (const auto* command :
       {"resume game.checkpoint", "experiment run/manifest.json", "trace new.jsonl",
        "learn demonstration.jsonl.zst --casebase cases.db"}) {
    const auto refused = run(command);
    EXPECT_EQ(refused.code, 2) << command;
    EXPECT_THAT(refused.err, HasSubstr("newer Jalad")) << command;
  }
  EXPECT_TRUE(support::read_bytes(folder / "cases.db") == base);
}

struct Version2 : Samples {
  Version2() : Samples("v2") {}
};

TEST_F(Version2, ACaseBaseKeepsTheCircumstancesOfItsEpisodes) {
  const auto exported = support::read_text(folder / "cases.jalad.gz");
  EXPECT_THAT(exported, HasSubstr(R"( on "builtin" opposition 0.75 against "sentry" in )"));
  EXPECT_EQ(support::read_bytes(folder / "cases.db")[format_byte], 2);
  EXPECT_EQ(run("cases export --casebase cases.db").out, exported);
  run("cases import cases.jalad.gz --casebase again.db");
  EXPECT_EQ(run("cases export --casebase again.db").out, exported);
}

TEST_F(Version2, ACaseBaseKnowsItsGameUnderAnyName) {
  const auto game = [&] {
    return casebase::Store(folder / "taught.db", casebase::Store::Access::read)
        .demonstrations()
        .at(0)
        .game;
  };
  const auto before = game();
  support::write_file(folder / "other.txt", "goal crew means count(worker) >= 3");
  run("annotate --labels other.txt -o other.jsonl " +
      quoted(support::bundled("tests/samples/v1/demonstration.jsonl.zst")));
  EXPECT_THAT(run("learn other.jsonl --casebase taught.db").out,
              HasSubstr("replaced what \"shown\" had taught"));
  EXPECT_EQ(game(), before) << "A game's hash must never change.";
}

TEST_F(Version2, EveryCheckpointOpensAtItsPositionAndPlaysOn) {
  expect_to_open_and_play_on({"battle", 13141, "2fd08a2609f552cb"});
  expect_to_open_and_play_on({"search", 166, "33293f566ba05eb5"});
  expect_to_open_and_play_on({"two-agents", 15331, "545607f080839999"});
  expect_to_open_and_play_on({"scripts", 9031, "b39ea868b80ff454"});
  expect_to_open_and_play_on({"machines", 3031, "d37f3366876ca77e"});
}

TEST_F(Version2, ABattleAndASearchGoOnWhereTheyStood) {
  EXPECT_THAT(next_beats("battle", 13'141), HasSubstr(R"("t":"squad","squad":3,"node":149,)"));
  EXPECT_THAT(next_beats("search", 166), HasSubstr(R"("t":"thought","node":3,"steps":28)"));
}

struct Version3 : Samples {
  Version3() : Samples("v3") {}
};

TEST_F(Version3, ACaseBaseKeepsItsCommentsAndPassesItsChecksums) {
  const auto exported = support::read_text(folder / "commented.jalad");
  EXPECT_EQ(support::read_bytes(folder / "commented.db")[format_byte], 3);
  EXPECT_EQ(run("cases export --casebase commented.db").out, exported);
  EXPECT_THAT(run("cases import commented.jalad --casebase commented.db").out,
              HasSubstr("0 are new"));
  EXPECT_THAT(run("cases history sentry --casebase commented.db").out, HasSubstr("+   # Two fell"));
  EXPECT_EQ(run("cases salvage --casebase commented.db -o saved.db").code, 0);
  EXPECT_EQ(run("cases export --casebase saved.db").out, exported);
}

}  // namespace
}  // namespace jalad::tests
