#pragma once

// Games that are held up or end undecided. Their goal trees are made up, so that they stay held up
// however well the planner plays.

#include "tests/helpers/diagnosing.h"

namespace jalad::tests {

/// By pattern. Each is told whether the pattern is to occur.
using Scenes = std::map<std::string, std::function<traces::Trace(bool)>>;

/// Four workers on gold, a barracks, and an enemy hall.
struct Position : World {
  Position() {
    add_bases(4);
    add("barracks", 0, {12, 4});
    state.players[0].stock = {500, 500};
    for (auto& unit : state.units) {
      if (unit.type != type("worker")) continue;
      unit.activity = game::Activity::busy;
      unit.target = {0, 0};
    }
  }

  Position& with(int count, const char* role, int owner = 0) {
    for (int i = 0; i < count; ++i) add(role, owner, {(owner == 0 ? 8 : 22) + i % 6, 20 + i / 6});
    return *this;
  }
  Position& without(const char* role, int owner = 0) {
    std::erase_if(state.units, [&](const game::Unit& unit) {
      return unit.owner == owner && rules().role_of(unit.type) == role;
    });
    return *this;
  }
  Position& divided_by(game::Ground ground) {
    for (int y = 0; y < 32; ++y) paint({{20, y}}, ground);
    return *this;
  }
  Position& owning(game::Resources stock) {
    state.players[0].stock = stock;
    return *this;
  }

  /// A game in which nothing changes.
  [[nodiscard]] traces::Trace lasting(int seconds) const {
    return scene(*this, seconds, [](World& /*world*/, int /*second*/) {});
  }
};

/// A drawn game, in which a plan with these steps stands still.
inline traces::Trace stalled(const Position& position, int seconds, const std::string& steps,
                             const std::map<std::string, traces::Status>& statuses = {},
                             const std::string& more = "") {
  return ending_in(with_plan(position.lasting(seconds),
                             "behavior plan for win { " + steps + " }" + more, statuses),
                   game::Result::draw);
}

/// The army is complete, and its attack is under way.
inline traces::Trace attacking(const Position& position, int seconds) {
  return stalled(position, seconds, "parallel { maintain army(8) attack all with 8 melee }",
                 {{"maintain army(8)", traces::Status::holding},
                  {"attack all with 8 melee", traces::Status::running}},
                 "behavior footmen for army(8) { train melee up to 8 }");
}

inline traces::Trace waiting_for_hall(int gold) {
  auto alone = Position().without("worker").without("hall").with(1, "worker").owning({gold, 900});
  return stalled(alone, 1500, "achieve have(1, hall) train melee up to 8 attack all",
                 {{"achieve have(1, hall)", traces::Status::running}},
                 "behavior settle for have(1, hall) { build hall up to 1 }");
}

/// Three soldiers come at second 10. If the hall falls, at second 20, the workers die too.
inline traces::Trace overrun(int seconds, bool falls = true) {
  auto position = Position().with(2, "melee", 1);
  auto trace = scene(position, seconds, [&](World& world, int second) {
    if (second == 10) {
      for (int i = 0; i < 3; ++i) position.add("melee", 1, {11 + i, 9});
    }
    if (second == 20 && falls) position.without("hall").without("worker");
    world.state.units = position.state.units;
  });
  return ending_in(with_plan(trace, "behavior plan for win { train melee up to 8 attack all }"),
                   game::Result::draw);
}

inline const Scenes& holdup_scenes() {
  using game::Ground;
  using game::Result;
  using traces::Status;
  static const Scenes all{
      {"gold_wait", [](bool occurs) { return waiting_for_hall(occurs ? 1100 : 1200); }},
      {"wood_wait",
       [](bool occurs) {
         auto position = Position().owning({5000, 100});
         if (occurs) position.paint({{0, 14}, 4}, Ground::land);
         return stalled(position, 130, "build mill attack all");
       }},
      {"food_limit",
       [](bool occurs) {
         auto position = Position().owning({5000, 5000});
         position.state.players[0].demand = position.state.players[0].supply = occurs ? 200 : 199;
         return stalled(position, 130, "train melee up to 9 attack all");
       }},
      {"impossible_step",
       [](bool occurs) {
         auto position = Position().owning({5000, 5000});
         if (occurs) position.state.players[0].forbidden = {type("mill")};
         return stalled(position, 130, "train ranged up to 9 attack all");
       }},
      {"missing_group",
       [](bool occurs) {
         return stalled(Position().owning({5000, 5000}), 190,
                        "parallel { maintain army(8) attack all with 5 melee }",
                        {{"maintain army(8)", Status::running}},
                        occurs ? "behavior archers for army(8) { train ranged up to 8 }"
                               : "behavior footmen for army(8) { train melee up to 8 }");
       }},
      {"no_headway",
       [](bool occurs) { return stalled(Position(), occurs ? 250 : 230, "hold attack all"); }},
      {"held_back",
       [](bool occurs) {
         return stalled(Position().with(8, "melee").with(occurs ? 3 : 4, "melee", 1), 310,
                        "attack all cue cycle > 90000");
       }},
      {"futile_attack",
       [](bool occurs) { return attacking(Position().with(8, "melee"), occurs ? 190 : 170); }},
      {"long_battle",
       [](bool occurs) { return attacking(Position().with(8, "melee"), occurs ? 310 : 290); }},
      {"walled_in",
       [](bool occurs) {
         return attacking(
             Position().with(8, "melee").divided_by(occurs ? Ground::forest : Ground::water), 250);
       }},
      {"cut_off",
       [](bool occurs) {
         return attacking(
             Position().with(8, "melee").divided_by(occurs ? Ground::water : Ground::forest), 190);
       }},
      {"no_attack",
       [](bool occurs) {
         return stalled(Position().with(occurs ? 0 : 1, "worker", 1), 130, "attack worker");
       }},
      {"cannot_hit",
       [](bool occurs) {
         auto position = Position().without("hall", 1).with(2, "flyer", 1).with(8, "melee");
         return attacking(position.with(occurs ? 0 : 1, "ranged"), 40);
       }},
      {"air_raid",
       [](bool occurs) {
         auto position = Position().with(occurs ? 0 : 1, "ranged");
         for (int i = 0; i < 2; ++i) position.add("flyer", 1, {10, 9 + i});
         return scene(position, 30,
                      [](World& world, int /*second*/) { world.state.units[1].hit_points -= 5; });
       }},
      {"out_of_gold",
       [](bool occurs) {
         auto position = Position().owning({occurs ? 500 : 600, 0});
         position.state.units[0].amount = 0;
         return position.lasting(40);
       }},
      {"razed", [](bool occurs) { return overrun(occurs ? 150 : 130); }},
      {"beaten", [](bool occurs) { return overrun(30, occurs); }},
      {"cut_short",
       [](bool occurs) {
         return attacking(Position().with(8, "melee").with(occurs ? 8 : 9, "melee", 1), 20);
       }},
      {"undecided",
       [](bool occurs) {
         return attacking(Position().with(8, "melee").with(occurs ? 9 : 8, "melee", 1), 20);
       }},
      {"defeat", [](bool occurs) { return ending_in(overrun(occurs ? 9 : 19), Result::loss); }},
      {"abandoned",
       [](bool occurs) {
         auto trace = ending_in(Position().lasting(5), Result::draw);
         trace.ending = {.result = Result::draw, .abandoned = occurs};
         return trace;
       }},
      {"broken_off",
       [](bool occurs) {
         auto trace = ending_in(Position().lasting(5), Result::win);
         if (occurs) trace.ending = traces::Ending{.error = "the engine crashed"};
         return trace;
       }},
  };
  return all;
}

}  // namespace jalad::tests
