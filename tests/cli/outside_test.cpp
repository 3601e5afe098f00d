#include "support/text.h"
#include "tests/helpers/maps.h"
#include "tests/helpers/terminal.h"

namespace jalad::tests {
namespace {

using support::Json;
using testing::HasSubstr;

/// A folder with bot.sh, which keeps what it is sent in the file that it is given. It answers each
/// frame with the next line of `answers`, and then with no orders.
class Outside : public Terminal {
 protected:
  void SetUp() override {
    support::write_file(folder / "answers", "");
    support::write_file(folder / "bot.sh", R"(exec 3<answers
tee "$1" | while read -r line; do
  case $line in '{"t":"frame"'*) read -r answer <&3 || answer='{"orders":[]}'; echo "$answer" ;; esac
done
)");
  }

  std::vector<Json> lines_of(const std::string& file) {
    std::vector<Json> lines;
    const auto text = support::read_text(folder / file);
    for (const auto line : support::split(text, '\n')) {
      if (!line.empty()) lines.push_back(Json::parse(line, file));
    }
    return lines;
  }

  /// Each of the tests' lingering processes writes its number to `pids`.
  std::string survivors() {
    return run("for pid in $(cat pids); do [ ! -e /proc/$pid ] || echo $pid; done").out;
  }

  const std::string brief = " --map homestead --max-cycles 90 --json ";
  const std::string lingering =
      "sleep 600 & echo $! >>pids; (setsid sleep 600 & echo $! >>pids); echo $$ >>pids; ";
};

TEST_F(Outside, IsToldWhyAnOrderWasRefusedAndItsLabelsReachTheTrace) {
  support::write_file(
      folder / "answers",
      "\xEF\xBB\xBF"
      R"({"orders":[{"kind":"build","actors":[5],"product":"unit-town-hall","tile":{"x":8,"y":4},)"
      R"-("goals":["economy(9)"],"origin":"why not"},{"kind":"stop","actors":[999]}]})-"
      "\r\n");
  const auto played =
      run("$jalad record -o t.jsonl --player 'exec:sh bot.sh got' --opponent idle" + brief);
  ASSERT_EQ(played.code, 0) << played.err;
  EXPECT_EQ(played.json()["orders"], 1);
  const auto got = lines_of("got");
  EXPECT_EQ(got.at(0)["slot"], 0);
  EXPECT_EQ(got.at(2)["refused"].dump(),
            R"([{"t":"order","slot":0,"kind":"stop","actors":[999],"layer":"outside",)"
            R"("refused":"its actor is not one of ours","index":1}])");
  EXPECT_EQ(got.at(3).find("refused"), nullptr);
  EXPECT_EQ(got.back()["result"], "draw");
  EXPECT_THAT(run("$jalad trace t.jsonl --order 1").out,
              testing::AllOf(HasSubstr("labeled economy(9)"), HasSubstr("why not")));
}

TEST_F(Outside, CanLabelOrdersWithTheGoalsOfTheCaseBase) {
  support::write_file(folder / "rich.jalad", "goal rich means stock(gold) >= 5000\n");
  support::write_file(folder / "answers",
                      R"({"orders":[{"kind":"stop","actors":[5],"goals":["rich"]}]})"
                      "\n");
  const auto record =
      "$jalad record -o t.jsonl --player 'exec:sh bot.sh got' --opponent idle" + brief;
  EXPECT_THAT(run(record).err, HasSubstr("unknown goal 'rich'"));
  ASSERT_EQ(
      run("$jalad cases import rich.jalad --casebase my.db && " + record + "--casebase my.db").code,
      0);
  EXPECT_THAT(run("$jalad trace t.jsonl --order 1").out, HasSubstr("labeled rich"));
}

TEST_F(Outside, GetsItsOwnResultInAnySeat) {
  const MapFolder maps;
  const auto played = run("$jalad play --map " + quoted(maps.for_four()) +
                          " --seat 0=soldier-rush --seat '1=exec:sh bot.sh ally' "
                          "--seat '2=exec:sh bot.sh enemy' --teams 0,1/2 --resources high --json");
  ASSERT_EQ(played.json()["result"], "win") << played.err;
  EXPECT_EQ(lines_of("ally").back()["result"], "win");
  EXPECT_EQ(lines_of("enemy").back()["result"], "loss");
}

TEST_F(Outside, AFailureEndsTheGameWithItsCauseAndLeavesNoProcess) {
  for (const auto& [fault, cause] : std::vector<std::pair<std::string, std::string>>{
           {"echo oh dear >&2; exit 7",
            "exited with status 7 at cycle 1.\nIts last words: oh dear"},
           {"kill -SEGV $$", "crashed (Segmentation fault)"},
           {"echo hello; sleep 600", "stdout:1:1: not JSON"},
           {"echo; echo {}; sleep 600", R"(stdout:2: "orders" is missing)"},
           {R"(echo {\"orders\":[{}]}; sleep 600)", R"(in order 1: "kind" is missing)"},
           {"cat /dev/zero", "1 MiB at most"}}) {
    const auto played =
        run(fmt::format("$jalad play --opponent 'exec:{}{}' --player 'exec:sh bot.sh got' "
                        "--trace t.jsonl{}",
                        lingering, fault, brief));
    EXPECT_EQ(played.code, 3) << fault;
    EXPECT_THAT(played.json()["error"].string(),
                testing::AllOf(HasSubstr("slot 1"), HasSubstr(cause)));
    EXPECT_EQ(lines_of("t.jsonl").back()["error"], played.json()["error"]);
    EXPECT_EQ(lines_of("got").back()["error"], played.json()["error"]);
    EXPECT_EQ(survivors(), "") << fault;
  }
  EXPECT_EQ(lines_of("pids").size(), 18U);
}

TEST_F(Outside, SoDoesSilence) {
  for (const auto& [fault, cause] : {std::pair{"sleep 600", "gave no answer in 1.5 s"},
                                     {R"(yes {\"orders\":[]})", "stopped reading"}}) {
    const auto played = run(fmt::format("$jalad play --opponent 'exec:{}{}' --exec-timeout 0.5{}",
                                        lingering, fault, brief));
    EXPECT_EQ(played.code, 3);
    EXPECT_THAT(played.err, HasSubstr(cause));
    EXPECT_EQ(survivors(), "") << fault;
  }
  EXPECT_EQ(lines_of("pids").size(), 6U);
}

TEST_F(Outside, OneThatOutstaysTheGameOrJaladIsKilled) {
  EXPECT_EQ(
      run(fmt::format("$jalad play --opponent 'exec:{}sh bot.sh got; sleep 600' --exec-timeout 2{}",
                      lingering, brief))
          .code,
      0);
  EXPECT_EQ(survivors(), "");
  run(fmt::format(R"(rm pids; $jalad play --opponent 'exec:{}touch ready; sleep 600'{} &
until [ -e ready ]; do sleep 0.02; done; kill -KILL $!
for pid in $(cat pids); do timeout 20 tail --pid $pid -s 0.02 -f /dev/null; done)",
                  lingering, brief));
  EXPECT_EQ(lines_of("pids").size(), 3U);
  EXPECT_EQ(survivors(), "");
}

TEST_F(Outside, InATournamentAFailureIsOneRowAndAMistypedCommandIsBadInput) {
  const auto one_fails = "exec:mkdir once || exec sh bot.sh got # " + std::string(300, 'x');
  const auto played = run(fmt::format(
      "$jalad tournament --player idle --opponent '{}' --games 2 --out run --traces all{}",
      one_fails, brief));
  ASSERT_EQ(played.code, 0) << played.err;
  EXPECT_EQ(played.json()["errors"], 1);
  EXPECT_EQ(played.json()["draws"], 3);
  const auto again = played.json()["rows"].array().back()["command"].string();
  EXPECT_EQ(run("cd / && $" + again).code, 0) << again;

  EXPECT_EQ(run("$jalad league --player idle 'exec:sh bot.sh a' 'exec:sh bot.sh b'" + brief)
                .json()["errors"],
            0);
  for (const char* name : {"exec:./no-such-bot", "exec:", "exec:-"})
    EXPECT_EQ(run(fmt::format("$jalad tournament --opponent {}{}", name, brief)).code, 2) << name;
}

TEST_F(Outside, AFileThatNamesACommandNeedsLeave) {
  support::write_file(folder / "e.json", R"({"maps": ["homestead"], "max_cycles": 90,
    "opponents": ["idle", "exec:sh bot.sh got"], "configurations": [{"name": "one"}]})");
  support::write_file(folder / "few.jalad", R"(
    behavior few for army(9) { train worker up to 1 }
    behavior short for win { achieve army(9) attack all })");
  const auto played =
      run("$jalad cases import few.jalad --casebase my.db && $jalad play --casebase my.db --map "
          "homestead --max-cycles 6000 "
          "--opponent 'exec:sh bot.sh got' --checkpoint c.ckpt --trace t.jsonl");
  ASSERT_EQ(played.code, 0) << played.err;
  for (const char* command : {"mkdir -p away; cd away; $jalad experiment ../e.json --out ../run",
                              "$jalad resume c.ckpt --max-cycles 6100",
                              "$jalad what-if t.jsonl --finding 1 --seeds 1 --casebase my.db"}) {
    std::filesystem::remove(folder / "got");
    const auto refused = run(command);
    EXPECT_EQ(refused.code, 2) << command;
    EXPECT_THAT(refused.err, HasSubstr(R"("sh bot.sh got"; if you trust it, add --allow-exec)"));
    EXPECT_FALSE(exists(folder / "got")) << command;
    const auto allowed = run(command + std::string(" --allow-exec"));
    EXPECT_EQ(allowed.code, 0) << allowed.err;
    EXPECT_TRUE(exists(folder / "got")) << command;
  }
}

TEST_F(Outside, IsShownTheWholeGameAgainWhenThatIsResumed) {
  support::write_file(folder / "answers", R"({"orders":[{"kind":"stop","actors":[999]}]})"
                                          "\n");
  const std::string play = "$jalad play --map homestead --fog --opponent 'exec:sh bot.sh got' ";
  ASSERT_EQ(run(play + "--max-cycles 300 && mv got whole && " + play +
                "--max-cycles 150 --checkpoint c.ckpt && $jalad resume c.ckpt --max-cycles 300 "
                "--allow-exec")
                .code,
            0);
  EXPECT_EQ(lines_of("got"), lines_of("whole"));
}

}  // namespace
}  // namespace jalad::tests
