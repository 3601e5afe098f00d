#include "arena/engines.h"

#include "arena/arena.h"
#include "support/temporary_folder.h"
#include "tests/helpers/stage.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// An engine from outside, which can do nothing but play.
struct OutsideEngine : testing::Test {
  OutsideEngine() {
    struct Named : Stage {
      using Stage::Stage;
      [[nodiscard]] std::string name() const override { return "Tabletop 2.0"; }
    };
    const auto start = [](const game::Setup& /*setup*/, const arena::EngineContext& /*context*/) {
      World world;
      world.add_bases(2);
      return std::make_unique<Named>(world);
    };
    arena::known_engines().add(
        "tabletop", std::make_shared<arena::EngineKind>(arena::EngineKind{.start = start}));
  }
  ~OutsideEngine() override { arena::known_engines() = before; }

  support::Registry<arena::EngineKind> before = arena::known_engines();
  arena::Fixture fixture{.map = "homestead",
                         .player = "soldier-rush",
                         .opponent = "idle",
                         .max_cycles = game::Cycle(600)};
};

TEST_F(OutsideEngine, PlaysAndIsResumedByItsOrders) {
  const support::TemporaryFolder folder;
  arena::Arena arena(rules(), quick_venue({.engine = "tabletop"}));
  const auto whole = arena.play(fixture);
  EXPECT_EQ(game::registered_name(whole.engine), "tabletop");
  EXPECT_GT(whole.orders, 0);

  auto half = fixture;
  half.max_cycles /= 2;
  half.checkpoint = folder / "saved";
  arena.play(half);
  EXPECT_EQ(arena::Arena::resume(arena::Checkpoint::read(half.checkpoint), {}, fixture).state_hash,
            whole.state_hash);
}

TEST_F(OutsideEngine, IsNotAskedForWhatItCannotDo) {
  arena::Arena arena(rules(), quick_venue({.engine = "tabletop"}));
  for (const auto& change : std::vector<std::function<void(arena::Fixture&)>>{
           [](auto& game) { game.opponent = "wc2-land-attack"; },
           [](auto& game) { game.opponent = arena::human_name; },
           [](auto& game) { game.difficulty = 3; }, [](auto& game) { game.replay = "game.log"; }}) {
    auto game = fixture;
    change(game);
    EXPECT_THAT(input_error([&] { arena.play(game); }), HasSubstr("--engine stratagus"));
  }
  EXPECT_THAT(input_error([] { arena::Arena(rules(), {.engine = "tabeltop"}); }),
              HasSubstr("did you mean 'tabletop'"));
}

}  // namespace
}  // namespace jalad::tests
