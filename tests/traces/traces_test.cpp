#include "support/temporary_folder.h"
#include "tests/helpers/property.h"
#include "tests/helpers/rehearsal.h"
#include "traces/provenance.h"
#include "traces/reader.h"
#include "traces/writer.h"

namespace jalad::tests {
namespace {

using namespace traces;
using testing::HasSubstr;

Trace read(const support::Path& path) {
  auto words = vocabulary();
  return read_trace(path, words);
}

game::Tile any_tile() { return {pick(0, 4), pick(0, 4)}; }
std::optional<std::string> any_text() {
  return maybe() ? std::optional(pick({"plain", "é \"q\"\n\\"})) : std::nullopt;
}

Event any_event() {
  switch (pick(0, 8)) {
    case 0: return TreeNode{pick(1, 9), pick(0, 9), NodeKind{pick(0, 5)}, "step"};
    case 1:
      return StatusChanged{pick(1, 9), Status{pick(0, 7)}, any_text(),
                           maybe() ? std::optional(FailureKind{pick(0, 9)}) : std::nullopt,
                           any_text()};
    case 2: return NodeRemoved{pick(1, 9)};
    case 3:
      return Retrieval{pick(1, 9),
                       "army(3)",
                       {{"gold", pick(0, 99)}},
                       {{"b", pick(0, 99) / 97.0, 1, any_text()}},
                       any_text()};
    case 4:
      return BehaviorUsed{"b", pick(1, 3), maybe(), any_text(), game::Cycle(pick(0, 99)), "text"};
    case 5: return traces::Adaptation{pick(1, 9), {"x", "y"}};
    case 6: return ConstraintBroken{pick(1, 9), "cycle > 1"};
    case 7: return Mark{"have 2 barracks"};
    default: break;
  }
  game::Order order{game::OrderKind{pick(0, 24)},
                    std::vector(pick(0, 3), game::UnitId{pick(1, 9)}),
                    {},
                    {},
                    {},
                    any_text().value_or(""),
                    maybe(),
                    maybe()};
  if (maybe()) order.tile = any_tile();
  if (maybe()) order.target = game::UnitId{pick(1, 9)};
  if (maybe()) order.product = type("farm");
  return OrderGiven{
      pick(0, 1),
      {order, "plan", pick(0, 9), std::vector<std::string>(pick(0, 2), "have(2, farm)")},
      any_text()};
}

void disturb(World& world) {
  world.state.cycle += game::Cycle(pick(1, 1500));
  if (maybe()) world.add(pick({"worker", "hall", "unit-gold-mine"}), pick(0, 1), any_tile());
  if (maybe()) world.paint({any_tile()}, game::Ground{".,T#W~cX"[pick(0, 7)]});
  if (maybe()) world.state.players[pick(0, 1)].researched.resize(pick(0, 1), type("melee-armor-1"));
  std::erase_if(world.state.units, [](const game::Unit& /*any*/) { return pick(0, 9) == 0; });
  for (auto& unit : world.state.units) {
    if (maybe()) continue;
    unit = {unit.id,
            maybe() ? unit.type : type("keep"),
            unit.owner,
            any_tile(),
            pick(0, 2),
            game::Activity{pick(0, 5)},
            game::Cycle(pick(0, 2)),
            {},
            {},
            pick(0, 2)};
    if (maybe()) unit.target = any_tile();
    if (maybe()) unit.cargo = game::Resource{pick(0, 2)};
  }
}

TEST(Traces, RoundTripPlainAndCompressed) {
  const support::TemporaryFolder folder;
  check_property(60, [&] {
    Trace trace;
    trace.header = {
        .map = "m", .seed = pick(-9, 9), .players = {{pick(0, 1), "a"}}, .note = any_text()};
    World world(8);
    for (int i = pick(0, 10); i > 0; --i) {
      disturb(world);
      trace.frames.push_back({world.state});
      for (int j = pick(0, 3); j > 0; --j) trace.frames.back().events.push_back(any_event());
    }
    if (maybe()) trace.ending = {game::Result{pick(0, 2)}, world.state.cycle, "hash", any_text()};
    const auto path = folder / pick({"t.jsonl", "t.jsonl.zst"});
    write_trace(path, trace, rules());
    const auto back = read(path);
    RC_ASSERT(bool(back.header == trace.header && back.frames == trace.frames &&
                   back.ending == trace.ending));
  });
}

struct PlayedTrace : testing::Test {
  PlayedTrace() {
    game.run(
        R"(behavior top for win { from "shown" at 1 achieve have(2, melee) achieve destroy(all) }
                behavior weak for destroy(all) { hold episode destroy(all) outcome 0.1 in () }
                behavior fight for destroy(all) { from "shown" at 70 attack all with 2 melee })",
        6000);
  }
  Rehearsal game;
  support::TemporaryFolder folder;
};

TEST_F(PlayedTrace, CutOffAnywhereItReadsUpToItsLastWholeLine) {
  for (const char* name : {"t.jsonl", "t.jsonl.zst"}) {
    write_trace(folder / name, game.trace, rules());
    const auto bytes = support::read_bytes(folder / name);
    std::size_t frames = 0;
    for (std::size_t tenths = 3; tenths < 10; ++tenths) {
      support::write_file(folder / "cut", bytes.substr(0, bytes.size() * tenths / 10));
      const auto cut = read(folder / "cut");
      EXPECT_FALSE(cut.ending);
      ASSERT_GE(cut.frames.size(), std::max<std::size_t>(frames, 1));
      frames = cut.frames.size();
      EXPECT_TRUE(cut.frames.back().state == game.trace.frames[frames - 1].state);
    }
    EXPECT_GT(frames, game.trace.frames.size() / 2);
  }
}

TEST_F(PlayedTrace, AnOrderLeadsBackToBehaviorGoalScoresAndDemonstration) {
  write_trace(folder / "t.jsonl", game.trace, rules());
  const auto orders = provenance(read(folder / "t.jsonl"));
  const auto attack = std::find_if(orders.begin(), orders.end(), [](const auto& one) {
    return one.order.command.layer == "squad";
  });
  ASSERT_NE(attack, orders.end());
  EXPECT_EQ(attack->step, "attack all with 2 melee");
  ASSERT_EQ(attack->links.size(), 2);
  const auto& link = attack->links[0];
  EXPECT_EQ(link.goal, "achieve destroy(all)");
  EXPECT_EQ(link.behavior.demonstration, "shown");
  EXPECT_EQ(link.behavior.demonstrated_at.count(), 70);
  ASSERT_EQ(link.retrieval.candidates.size(), 2);
  EXPECT_LT(link.retrieval.candidates[0].score, link.retrieval.candidates[1].score);
  EXPECT_EQ(attack->links[1].behavior.name, "top");
  EXPECT_TRUE(orders[0].links[0].behavior.derived);
  EXPECT_EQ(tree_at(game.trace, attack->cycle).nodes.at(attack->order.command.node).status,
            Status::issued);
}

TEST(Traces, ErrorsNameTheLineAndCause) {
  const support::TemporaryFolder folder;
  const std::string start = R"({"t":"jalad-trace","version":1,"players":[{"slot":0}]}
{"t":"frame","cycle":1,"rows":[".."],"players":[{"slot":0}]}
)";
  const auto error = [&](const std::string& text) {
    support::write_file(folder / "t", text);
    return input_error([&] { read(folder / "t"); });
  };
  EXPECT_EQ(error(start), "no error");
  EXPECT_THAT(error(""), HasSubstr("empty"));
  EXPECT_THAT(error(R"({"t":"jalad-trace","version":2})"), HasSubstr("newer Jalad"));
  EXPECT_THAT(error(start + "{oops\n"), HasSubstr("t:3:2: not JSON"));
  EXPECT_THAT(error(start + R"({"t":"order","goals":["defnd"]})"),
              HasSubstr("t:3: label \"defnd\":1:1: unknown goal"));
  EXPECT_THAT(
      error(start + R"({"t":"frame","cycle":2,"units":[{"id":1,"type":"unit-farm","x":5}]})"),
      HasSubstr("t:3: unit 1 is off the map"));
}

}  // namespace
}  // namespace jalad::tests
