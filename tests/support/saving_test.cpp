#include "support/saving.h"

#include <map>
#include <set>

#include "support/released_members.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using support::get;

enum class Mood { calm, wary };
constexpr auto names(Mood /*tag*/) { return std::array{"calm", "wary"}; }
enum class LaterMood { bold, wary, calm };
constexpr auto names(LaterMood /*tag*/) { return std::array{"bold", "wary", "calm"}; }

struct Earlier {
  int dropped = 1;
  Mood mood = Mood::calm;
  std::map<int, std::variant<int, std::string>> notes;
  std::set<std::uint64_t> seeds;
  std::optional<double> share = 1;

  bool operator==(const Earlier&) const = default;
  void saved(auto&& keep) {
    keep("dropped", dropped);
    keep("mood", mood);
    keep("notes", notes);
    keep("seeds", seeds);
    keep("share", share);
  }
};

struct Later {
  std::optional<double> share;
  LaterMood mood = LaterMood::bold;
  int added = 7;

  static constexpr std::tuple released{&Later::share, &Later::mood};

  void saved(auto&& keep) {
    keep("added", added);
    keep("share", share);
    keep("mood", mood);
  }
};

TEST(SavedState, ComesBackWhole) {
  for (const auto share : {std::optional<double>(), {0.1}}) {
    const Earlier given{2, Mood::wary, {{1, 5}, {2, "two words\n"}}, {0, ~std::uint64_t()}, share};
    Earlier loaded;
    support::load_state(support::save_state(given), loaded);
    EXPECT_EQ(loaded, given);
  }
}

TEST(SavedState, OutlastsMembersAndValuesBeingAddedRemovedAndReordered) {
  Later later;
  support::load_state(support::save_state(Earlier{.share = 0.25}), later);
  EXPECT_EQ(later.share, 0.25);
  EXPECT_EQ(later.mood, LaterMood::calm);
  EXPECT_EQ(later.added, 7);
}

TEST(SavedState, ThatIsCutShortAnywhereIsRefused) {
  const auto whole = support::save_state(Earlier{.notes = {{1, "one"}}, .share = {}});
  for (std::size_t length = 0; length + 2 < whole.size(); ++length) {
    Earlier loaded;
    EXPECT_THAT(input_error([&] { support::load_state(whole.substr(0, length), loaded); }),
                testing::HasSubstr("cannot be loaded"))
        << length;
  }
}

TEST(ReleasedStructs, AreTakenApartAsBeforeTheyGrew) {
  Later later;
  auto& [share, mood] = later;
  share = 0.5;
  EXPECT_EQ(later.share, 0.5);
  EXPECT_EQ(mood, LaterMood::bold);
}

}  // namespace
}  // namespace jalad::tests
