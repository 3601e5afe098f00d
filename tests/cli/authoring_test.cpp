// Changing a case base's texts from the command line.

#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Authoring : testing::Test {
  Exit import(const std::string& text, const std::string& options = "") {
    support::write_file(folder / "text.jalad", text);
    return jalad("cases import " + quoted(folder / "text.jalad") + base + options);
  }
  [[nodiscard]] std::string shown() const { return jalad("cases show" + base).out; }

  support::TemporaryFolder folder;
  std::string base = " --casebase " + quoted(folder / "mine.db") + " ";
};

TEST_F(Authoring, ARenamedBehaviorKeepsItsVersionsEpisodesAndComments) {
  import("behavior old for win { hold episode win outcome 0.5 in (workers 1) }");
  import("# mine\nbehavior old for win { cut }\nbehavior other for win {}");
  EXPECT_EQ(jalad("cases rename old new/one --json" + base).json()["to"], "new/one");
  EXPECT_THAT(shown(), HasSubstr("# mine\nbehavior new/one for win {\n  cut\n  episode win"));
  ASSERT_EQ(jalad("cases undo new/one" + base).code, 0);
  EXPECT_THAT(shown(), HasSubstr("behavior new/one for win {\n  hold\n"));

  const auto before = shown();
  for (const auto& [names, cause] : {std::pair{"new/one other", "already"},
                                     {"new/one 'a b'", "cannot be a behavior's name"},
                                     {"new/one 'a for win {} #'", "cannot be a behavior's name"},
                                     {"old newer", "unknown behavior"},
                                     {"new/one", "names"}}) {
    const auto refused = jalad(std::string("cases rename ") + names + base);
    EXPECT_EQ(refused.code, 2) << names;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
  EXPECT_EQ(shown(), before);
}

TEST_F(Authoring, AnOlderExportSaysWhatItTakesAwayAndLeavesAWayBack) {
  const std::string episode = " episode win outcome 0.5 in (workers 1) ";
  const auto older = "behavior a for win { hold" + episode + "}";
  EXPECT_THAT(import(older).out, Not(HasSubstr("warning")));
  EXPECT_THAT(import(older).out, Not(HasSubstr("undo")));
  import("behavior a for win { disabled cut" + episode + "episode win outcome 1 in (workers 2) }");
  const auto edited = shown();

  const auto said = import(older).out;
  EXPECT_THAT(said, HasSubstr("a goes back to the text of version 1, which undoes version 2"));
  EXPECT_THAT(said, HasSubstr("a is switched on again"));
  EXPECT_THAT(said, HasSubstr("a loses 1 episode"));
  EXPECT_THAT(said, HasSubstr("jalad cases undo a --casebase"));
  EXPECT_THAT(said, HasSubstr("mine-before-import-1.jalad"));
  import(support::read_text(folder / "mine-before-import-1.jalad"));
  EXPECT_EQ(shown(), edited);
}

TEST_F(Authoring, AGoalIsRedefinedOnlyIfAskedAndIfItsBehaviorsStillFit) {
  import("goal g(n) means count(farm) >= $n\nbehavior a for g(2) { build farm }");
  const auto* mended = "goal g(n) means count(hall) >= $n";
  EXPECT_THAT(import(mended).err, HasSubstr("already defined"));
  EXPECT_THAT(import("goal g means cycle > 1", "--redefine").err, HasSubstr("no longer fit"));
  EXPECT_THAT(shown(), HasSubstr("count(farm)"));
  EXPECT_THAT(import(mended, "--redefine").out, HasSubstr("the goal g is defined anew"));
  EXPECT_THAT(shown(), HasSubstr(mended));

  import("goal g means cycle > 1\nbehavior a for g { hold }", "--redefine");
  EXPECT_THAT(jalad("cases undo a" + base).err, HasSubstr("no longer fit"));
  EXPECT_THAT(shown(), HasSubstr("behavior a for g {"));
}

}  // namespace
}  // namespace jalad::tests
