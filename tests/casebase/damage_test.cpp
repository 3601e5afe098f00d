#include <SQLiteCpp/SQLiteCpp.h>

#include <fstream>

#include "behaviors/print.h"
#include "casebase/salvage.h"
#include "casebase/store.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using casebase::Store;
using testing::ElementsAre;
using testing::HasSubstr;

struct DamagedCaseBase : testing::Test {
  DamagedCaseBase() {
    Store store(file, Store::Access::create);
    store.transaction([&] {
      store.put(parse(R"(goal rich means stock(gold) >= 9000
        behavior miser for win { achieve rich }
        behavior guard for win { hold episode win outcome 1 in (gold 777) episode win outcome 0 in () }
        behavior drill for army(3) { train melee up to 3 })"));
      for (const auto* text : {"behavior drill for army(3) { train melee up to 44 }",
                               "behavior drill for army(3) { train melee up to 55 }"})
        store.put(parse(text));
    });
    // So that no free space holds an old copy of a text.
    SQLite::Database(file.string(), SQLite::OPEN_READWRITE).exec("VACUUM");
    bytes = support::read_bytes(file);
  }

  static std::string contents(const support::Path& path) {
    return to_text(Store(path, Store::Access::read).snapshot(vocabulary()).library());
  }
  void flip(std::size_t place, int bit = 0) const {
    auto changed = bytes;
    changed.at(place) = static_cast<char>(changed[place] ^ (1 << bit));
    std::ofstream(file, std::ios::binary) << changed;
  }
  [[nodiscard]] casebase::Salvage salvage() const {
    return casebase::salvage(file, saved, vocabulary());
  }

  support::TemporaryFolder folder;
  support::Path file = folder / "c.db";
  support::Path saved = folder / "saved.db";
  std::string bytes;
};

TEST_F(DamagedCaseBase, NoFlippedBitChangesWhatIsReadInSilence) {
  const auto whole = contents(file);
  int noticed = 0;
  for (std::size_t place = 0, used = 0; place < bytes.size(); ++place) {
    if (bytes[place] == 0 || ++used % 13 != 0) continue;
    flip(place, static_cast<int>(used % 8));
    try {
      EXPECT_EQ(contents(file), whole) << place;
    } catch (const support::InputError&) {
      ++noticed;
    }
  }
  EXPECT_GT(noticed, 100);
}

TEST_F(DamagedCaseBase, OneEpisodeIsAllThatItsDamageCosts) {
  flip(bytes.find("777"));
  const auto damaged = support::read_bytes(file);
  EXPECT_THAT(input_error([&] { contents(file); }),
              HasSubstr("run: jalad cases salvage --casebase"));
  const auto result = salvage();
  EXPECT_THAT(result.losses, ElementsAre("1 episode of guard could not be saved"));
  EXPECT_TRUE(result.verified && result.behaviors == 3 && result.episodes == 1);
  EXPECT_THAT(contents(saved), HasSubstr("up to 55"));
  EXPECT_TRUE(support::read_bytes(file) == damaged);
  EXPECT_THAT(input_error([&] { static_cast<void>(salvage()); }), HasSubstr("is there already"));
}

TEST_F(DamagedCaseBase, UndoingPassesOverALostVersion) {
  flip(bytes.find("up to 44") + 6);
  EXPECT_THAT(salvage().remains, ElementsAre(HasSubstr("up to 54")));
  Store(saved, Store::Access::write).undo("drill");
  EXPECT_THAT(contents(saved), HasSubstr("up to 3"));
}

TEST_F(DamagedCaseBase, ALostGoalTakesItsUsersAlongAndTheirTextsAreShown) {
  flip(bytes.find("9000"));
  const auto result = salvage();
  EXPECT_THAT(result.remains, ElementsAre(HasSubstr(">= 8000"), HasSubstr("behavior miser")));
  EXPECT_EQ(result.behaviors, 2);
}

TEST_F(DamagedCaseBase, ADamagedDefinitionOfATableCostsNothing) {
  const auto whole = contents(file);
  flip(bytes.find("CREATE TABLE versions") + 2);
  EXPECT_THAT(input_error([&] { contents(file); }), HasSubstr("is damaged"));
  EXPECT_THAT(salvage().losses, testing::IsEmpty());
  EXPECT_EQ(contents(saved), whole);
}

TEST_F(DamagedCaseBase, AChangeDoesNotVouchForDamageThatCameAfterOpening) {
  Store store(file, Store::Access::write);
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE).exec("DELETE FROM episodes");
  EXPECT_THAT(input_error([&] { store.set_enabled("drill", false); }),
              HasSubstr("2 records are not"));
}

TEST_F(DamagedCaseBase, VacuumingIsNoDamage) {
  Store(file, Store::Access::write).remove("miser");
  const auto whole = contents(file);
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE).exec("VACUUM");
  EXPECT_EQ(contents(file), whole);
}

TEST_F(DamagedCaseBase, AnOlderFormatStillShowsAMissingBehavior) {
  support::write_file(file, support::read_bytes(support::bundled("tests/samples/v2/cases.db")));
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE)
      .exec("DELETE FROM versions WHERE behavior = 'sentry'");
  EXPECT_THAT(input_error([&] { contents(file); }),
              HasSubstr("a version of a behavior is missing"));
  const auto result = salvage();
  EXPECT_THAT(result.losses, ElementsAre(HasSubstr("sentry is left out")));
  EXPECT_FALSE(result.verified);
  EXPECT_THAT(contents(saved), HasSubstr("/win for win"));
}

}  // namespace
}  // namespace jalad::tests
