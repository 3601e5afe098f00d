// No player under fog can tell two games apart that differ only in what it cannot see.

#include "arena/arena.h"
#include "arena/match/builtin_stage.h"
#include "arena/opponents/players.h"
#include "planexec/agent/agent.h"
#include "tests/helpers/maps.h"
#include "tests/helpers/property.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::State;
using game::Unit;
using game::UnitId;

/// Goes through some states, whatever it is told.
struct Film : game::Engine {
  explicit Film(std::vector<State> all) : states(std::move(all)) {}
  [[nodiscard]] std::string name() const override { return "builtin"; }
  [[nodiscard]] const State& state() const override { return states.at(shown); }
  void advance(const std::vector<game::Order>& /*orders*/) override { ++shown; }
  void kill(UnitId /*unit*/) override {}

  std::vector<State> states;
  std::size_t shown = 0;
};

/// By a rule of the test's own: farther from each of slot 0's units than that sees.
bool out_of_sight(game::Box box, const State& state) {
  return std::ranges::none_of(state.units, [&](const Unit& unit) {
    const auto& kind = rules()[unit.type];
    return unit.owner == 0 && distance({unit.tile, kind.size}, box) <= kind.sight;
  });
}

/// Changes a game at random, in all that slot 0 cannot see. The ids are doubled, as if the enemy
/// had made a unit between any two.
class Forger {
 public:
  explicit Forger(int seed) : random_{static_cast<std::uint64_t>(seed)} {}

  State forge(const State& truth, const State* before) {
    State forged = truth;
    forged.players[1].stock = {random_.below(90'000), random_.below(90'000)};
    forged.players[1].researched = {type(flip() ? "melee-damage-1" : "melee-armor-1")};
    forged.units.clear();
    for (Unit unit : truth.units) {
      const auto& kind = rules()[unit.type];
      const Unit* earlier = before != nullptr ? before->find(unit.id) : nullptr;
      const bool hidden = unit.owner != 0 && out_of_sight({unit.tile, kind.size}, truth) &&
                          (earlier == nullptr || out_of_sight({earlier->tile, kind.size}, *before));
      unit.id = UnitId{2 * static_cast<int>(unit.id)};
      if (unit.owner == 1) unit.mana = random_.below(255);
      if (unit.owner == 1 && kind.is_building() && unit.idle())
        unit.activity = game::Activity::training;
      // All are told when a player has lost its last hall, and all know the mines that a map has.
      if (hidden && kind.is_mine() && before != nullptr) unit.amount = random_.below(9000);
      if (hidden && unit.owner == 1 && !kind.is_hall() && flip()) continue;
      if (hidden && unit.owner == 1) {
        unit.hit_points = 1 + random_.below(kind.hit_points);
        if (!kind.is_building()) unit.tile = hiding_place(truth);
      }
      forged.units.push_back(unit);
      if (flip())
        forged.units.push_back(
            {UnitId{static_cast<int>(unit.id) + 1}, type("cavalry"), 1, hiding_place(truth), 90});
    }
    if (before != nullptr && random_.below(20) == 0)
      forged.terrain = truth.terrain->with({{hiding_place(truth), game::Ground::rock}});
    return forged;
  }

 private:
  bool flip() { return random_.below(2) == 0; }

  game::Tile hiding_place(const State& state) {
    for (;;) {
      const game::Tile tile{random_.below(state.terrain->width()),
                            random_.below(state.terrain->height())};
      if (out_of_sight({tile}, state)) return tile;
    }
  }

  support::Random random_;
};

/// All that a player decided, a line each.
struct Decisions {
  std::vector<std::string> orders;
  std::vector<std::string> rehearsals;
};

struct Fairness : testing::Test, MapFolder {
  Fairness() {
    auto& rehearsal = venue.config.rehearsal;
    rehearsal = {.plans = 2, .rivals = 1, .later_plans = 2, .later_rivals = 1};
    rehearsal.opening_horizon = rehearsal.horizon = game::Cycle(1500);
    rehearsal.pause = {};
  }

  /// A game up to its first battles, before a hall has fallen. The stables, once found, are a cause
  /// to rehearse again.
  traces::Trace game_of(const std::string& player) {
    traces::Trace trace;
    arena::Arena(rules(), venue)
        .play({.map = for_four(R"(CreateUnit("unit-stables", 1, {47, 11}))").string(),
               .player = player,
               .opponent = "ranged-siege",
               .slots = {0, 1},
               .max_cycles = game::Cycle(13'500),
               .sinks = {&trace},
               .fog = true});
    return trace;
  }

  /// Shows a new player the states of a game, forged or not.
  Decisions decisions_in(const traces::Trace& game, std::optional<int> forgery) {
    std::vector<State> states;
    Forger forger(forgery.value_or(0));
    const State* before = nullptr;
    for (const auto& [state, events] : game.frames) {
      states.push_back(forgery ? forger.forge(state, before) : state);
      before = &state;
    }
    arena::Arena arena(rules(), venue);
    std::unique_ptr<game::Player> player = opponents::make_player(game.header.players[0].player, 1);
    if (!player) {
      auto agent = std::make_unique<agent::Agent>(
          arena.knowledge("jalad"), venue.config.tactics, 1,
          std::make_shared<reflexes::Program>(venue.config.reflexes, vocabulary()));
      agent->rehearse_on(std::make_shared<arena::BuiltinStage>(rules(), ""),
                         venue.config.rehearsal);
      player = std::move(agent);
    }
    Film film(std::move(states));
    traces::Trace trace;
    arena::play_match(film, rules(), {game.header, {player.get()}, before->cycle, {&trace}});

    Decisions made;
    const auto real = [&](UnitId id) { return forgery ? UnitId{static_cast<int>(id) / 2} : id; };
    for (const auto& [state, events] : trace.frames) {
      for (const auto& event : events) {
        if (const auto* choice = std::get_if<traces::Retrieval>(&event);
            choice != nullptr && choice->rehearsal)
          made.rehearsals.push_back(support::to_json(*choice->rehearsal).dump());
        const auto* given = std::get_if<traces::OrderGiven>(&event);
        if (given == nullptr) continue;
        auto named = *given;
        auto& order = named.command.order;
        std::ranges::transform(order.actors, order.actors.begin(), real);
        // The match, and not the player, turns an attack on a building that is gone into one on its
        // place.
        if (const Unit* victim = order.target ? state.find(*order.target) : nullptr;
            victim != nullptr && order.kind == game::OrderKind::attack &&
            rules()[victim->type].is_building()) {
          order.tile = victim->tile;
          order.target.reset();
        }
        if (order.target) order.target = real(*order.target);
        made.orders.push_back(fmt::format("{}: {}", state.cycle.count(), describe(named, rules())));
      }
    }
    return made;
  }

  arena::Venue venue;
};

TEST_F(Fairness, ChangingWhatAPlayerCannotSeeNeverChangesItsOrdersOrItsRehearsals) {
  for (const std::string player : {"jalad", "soldier-rush", "rush-bdi"}) {
    const auto game = game_of(player);
    const auto honest = decisions_in(game, {});
    ASSERT_THAT(honest.orders, testing::Contains(testing::HasSubstr("attack"))) << player;
    ASSERT_EQ(honest.rehearsals.size() >= 2, player == "jalad");
    check_property(4, [&] {
      const auto misled = decisions_in(game, pick(1, 1'000'000));
      RC_ASSERT(misled.rehearsals == honest.rehearsals);
      for (std::size_t i = 0; i < std::min(misled.orders.size(), honest.orders.size()); ++i)
        RC_ASSERT(misled.orders[i] == honest.orders[i]);
      RC_ASSERT(misled.orders.size() == honest.orders.size());
    });
  }
}

TEST_F(Fairness, WithoutFogTheSameForgeryDoesChangeThem) {
  auto game = game_of("jalad");
  game.header.fog.reset();
  const auto honest = decisions_in(game, {});
  const auto misled = decisions_in(game, 1);
  EXPECT_FALSE(misled.orders == honest.orders);
  EXPECT_FALSE(misled.rehearsals == honest.rehearsals);
}

}  // namespace
}  // namespace jalad::tests
