#include "behaviors/print.h"
#include "tests/helpers/property.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace behaviors;

Term any_count() { return pick(0, 4) == 0 ? Term(Parameter{"n"}) : Term(pick(0, 99)); }

Condition any_condition() {
  Condition condition;
  condition.alternatives.resize(pick(1, 2));
  for (auto& all : condition.alternatives) {
    for (int i = pick(1, 3); i > 0; --i) {
      const Call sensor = maybe() ? Call{pick({"count", "idle", "enemies"}),
                                         {pick({"worker", "army", "unit-daemon"})}}
                                  : Call{"spare_food"};
      all.push_back(
          {sensor, Relation{pick(0, 5)}, maybe() ? Operand(any_count()) : Call{"stock", {"wood"}}});
    }
  }
  return condition;
}

Action any_action() {
  if (pick(0, 9) == 0) return {maybe() ? Verb::cast : Verb::autocast, "spell-slow"};
  Action action{pick(0, 11) == 0 ? Verb::breach : Verb{pick(0, 10)}};
  const std::vector<std::string> subjects{"farm", "melee",  "keep",    "melee-armor-1",
                                          "gold", "threat", "building"};
  if (has_subject(action.verb)) action.subject = subjects[static_cast<int>(action.verb)];
  if (action.verb <= Verb::harvest && maybe()) action.up_to = any_count();
  if (action.verb > Verb::harvest)
    action.group.resize(pick(0, 2), {any_count(), pick({"ranged", "army"})});
  if (action.verb == Verb::build && maybe()) action.taken_from = game::Resource::wood;
  if (action.verb == Verb::build || action.verb == Verb::move || action.verb == Verb::patrol) {
    action.site.emplace().fields([](const char* /*name*/, std::optional<int>& measure) {
      if (maybe()) measure = pick(-20, 100);
    });
  }
  if (action.verb == Verb::attack && maybe()) action.ferries = pick(1, 4);
  if (action.verb == Verb::attack && maybe()) action.escort = pick(1, 4);
  if (action.verb == Verb::attack) action.share = pick(0, 100);
  if (action.verb == Verb::attack && maybe()) action.reinforce = pick(1, 9);
  return action;
}

std::vector<Step> any_steps(Flow flow, int depth, int& labels) {
  std::vector<Step> steps;
  for (int i = pick(0, 4); i > 0; --i) {
    Step step;
    const int kind = pick(0, depth > 0 ? 2 : 1);
    if (kind == 0) step.what = any_action();
    if (kind == 1)
      step.what = Subgoal{maybe() ? Call{"have", {any_count(), "siege"}} : Call{"defend"}, maybe()};
    if (kind == 2) {
      const Flow inner{pick(0, 2)};
      step.what = Block{inner, any_steps(inner, depth - 1, labels),
                        inner == Flow::repeat ? any_condition() : Condition()};
    }
    if (maybe()) step.name = "step" + std::to_string(++labels);
    if (maybe()) step.cue = any_condition();
    for (const auto& earlier : steps) {
      if (earlier.name.empty() || maybe()) continue;
      if (flow == Flow::parallel) step.after.push_back(earlier.name);
      if (auto* action = std::get_if<Action>(&step.what);
          action != nullptr && produces(action->verb))
        action->actor = earlier.name;
    }
    steps.push_back(std::move(step));
  }
  return steps;
}

TEST(BehaviorText, RoundTripsForAnyBehavior) {
  check_property(200, [] {
    int labels = 0;
    Behavior behavior{pick({"a", "partie-é/army-3", "_x.y"}), {"own", {Parameter{"n"}}}, maybe()};
    if (maybe()) {
      behavior.demonstration = "a game";
      behavior.demonstrated_at = game::Cycle(pick(0, 99999));
    }
    for (auto* conditions : {&behavior.preconditions, &behavior.alive, &behavior.constraints})
      conditions->resize(pick(0, 2), any_condition());
    behavior.body = any_steps(Flow::sequence, 2, labels);
    behavior.episodes.resize(
        pick(0, 2), {{"own", {pick(0, 9)}}, pick(0, 70000) / 70000.0, {{"gold", pick(0, 9999)}}});
    for (auto& episode : behavior.episodes) {
      if (maybe()) episode.demonstration = "a game";
      if (maybe()) episode.engine = "builtin";
      if (maybe()) episode.opposition = pick(0, 70000) / 70000.0;
      if (maybe()) episode.trial_against = "partie-é/win";
    }
    const Library library{{{"own", {"n"}, maybe(), pick(0, 2), any_condition()}}, {behavior}};
    const auto text = to_text(library);
    RC_LOG() << text;
    RC_ASSERT(bool(parse(text) == library));
  });
}

TEST(BehaviorText, ForgivesLayoutCommentsCaseAndTheOtherRacesNames) {
  EXPECT_EQ(to_text(parse("# mine\nBehaviour\tx FOR win{Train unit-grunt up\n to 3 # three\n}")),
            "behavior x for win {\n  train melee up to 3\n}\n");
}

TEST(BehaviorText, ErrorsGiveLineColumnAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"  trian melee", "2:3: expected a step or '}', found 'trian'; did you mean 'train'?"},
      {"  train melee up to 2 up to 3", "2:23: the step says this twice"},
      {"  parallel { hold as first cut after frist }",
       "2:38: 'after' must name an earlier step of the same parallel block; did you mean 'first'?"},
      {"  train mele", "2:9: unknown role 'mele'; did you mean 'melee'?"},
      {"  train farm", "2:9: expected 'build farm'"},
      {"  train melee up to many", "2:21: expected a number or $parameter, found 'many'"},
      {"  train melee up to $n", "2:22: the goal has no parameter $n"},
      {"  train melee up to 99999999999", "2:21: expected a whole number"},
      {"  train melee reinforce 2", "2:15: this does not go with 'train'"},
      {"  achieve have(farm, 2)", "2:16: expected a whole number"},
      {"  achieve have(2)", "2:11: expected have(number, type)"},
      {"  achieve defnd", "2:11: unknown goal 'defnd'; did you mean 'defend'?"},
      {"  require cont(farm) > 1", "2:11: unknown sensor 'cont'; did you mean 'count'?"},
      {"  require count(farm) = 1", "2:23: expected one of < <= == != >= >"},
      {"  hold as a hold after a",
       "2:24: 'after' must name an earlier step of the same parallel block"},
      {"  build farm at site(hal 2)", "2:22: unknown key 'hal'; did you mean 'hall'?"},
      {"  episode win outcome 1 opposition 2 in ()", "2:36: the opposition must be from 0 to 1"},
      {R"(  episode win outcome 1 on "a" on "b" in ())", "2:32: the episode says this twice"},
      {"  parallel {", "3:2: expected a step or '}', found the end"},
      {"} goal win means cycle > 1 behavior y for win {", "2:3: the goal 'win' is already defined"},
  };
  for (const auto& one : cases) {
    EXPECT_THAT(input_error([&] { parse("behavior x for win {\n" + one.first + "\n}"); }),
                testing::StartsWith("text:" + one.second));
  }
  std::string deep = "behavior x for win {";
  for (int i = 0; i < 100'000; ++i) deep += "parallel{";
  EXPECT_THAT(input_error([&] { parse(deep); }), testing::HasSubstr("nests too deeply"));
}

TEST(Sensors, ReadTheState) {
  World world;
  world.add_bases(3);
  world.add("keep", 0, {20, 2}).activity = game::Activity::training;
  world.add("farm", 0, {12, 12}).activity = game::Activity::constructing;
  world.add("melee", 1, {14, 6});
  world.add("melee", 1, {30, 24});
  auto& miner = world.add("worker", 0, {3, 3});
  miner.activity = game::Activity::busy;
  miner.target = {0, 0};
  const auto read = [&](const Call& sensor) { return vocabulary().read(sensor, world.view()); };
  EXPECT_EQ(read(count_of("hall")), 2);
  EXPECT_EQ(read(count_of("farm")), 2);
  EXPECT_EQ(read({"idle", {"worker"}}), 3);
  EXPECT_EQ(read({"gatherers", {"gold"}}), 1);
  EXPECT_EQ(read({"enemies", {"army"}}), 2);
  EXPECT_EQ(read({"enemies", {"threat"}}), 1);
  EXPECT_EQ(read({"spare_food"}), 2 + 3 * 4 - 4 - 1);
  EXPECT_EQ(read({"mine_gold"}), 50'000);
}

TEST(BehaviorText, TakesTheNoBreakSpacesOfAWebPageForSpaces) {
  EXPECT_TRUE(parse("behavior\u00A0é for win {\u00A0train\u00A0melee }") ==
              parse("behavior é for win { train melee }"));
}

}  // namespace
}  // namespace jalad::tests
