#include "behaviors/outline.h"

#include <gmock/gmock.h>

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "support/installation.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using behaviors::Outline;
using testing::ElementsAre;
using testing::HasSubstr;

Outline outline_of(const std::string& text) {
  return {text, "the text", "", behaviors::Vocabulary(rules())};
}

/// A behavior with these steps, as it is printed.
std::string with_steps(const std::string& steps) {
  return outline_of("behavior b for army($size) {\n" + steps + "\n}").text();
}

std::string after_edit(const std::string& text, const std::function<void(Outline&)>& edit) {
  try {
    auto outline = outline_of(text);
    edit(outline);
    return outline.text();
  } catch (const support::InputError& error) {
    return error.what();
  }
}

std::string inserted(const std::string& text, const Outline::Path& path, const std::string& line) {
  return after_edit(text, [&](Outline& outline) { outline.insert(path, line); });
}
std::string reworded(const std::string& text, const Outline::Path& path, const std::string& line) {
  return after_edit(text, [&](Outline& outline) { outline.reword(path, line); });
}
std::string removed(const std::string& text, const Outline::Path& path) {
  return after_edit(text, [&](Outline& outline) { outline.remove(path); });
}
std::string moved(const std::string& text, const Outline::Path& from, const Outline::Path& to) {
  return after_edit(text, [&](Outline& outline) { outline.move(from, to); });
}

constexpr auto chained_steps = R"(parallel {
  achieve have(1, farm) as a
  achieve have(1, mill) as b after a
  maintain army(9) after b cue count(worker) >= 5
})";

TEST(Outline, OfEveryBundledBehaviorGivesItsTextBack) {
  behaviors::Vocabulary words(rules());
  const auto all = behaviors::read_library(support::bundled("data/trained.jalad"), words);
  ASSERT_FALSE(all.behaviors.empty());
  for (const auto& behavior : all.behaviors)
    EXPECT_EQ(Outline(to_text(behavior), "", "", words).text(), to_text(behavior));
}

TEST(Outline, KeepsEachCommentWithItsStepOrElseWithTheNext) {
  const std::string text = R"(# above {all}
behavior plan for win {  # head
  from "game #1" at 5  # origin
  importance defend 2
  # first
  hold  # as if after a
  if cycle > 5 {  # choice
    cut
    # inside
  }  # closed
  # last
}
# below
)";
  EXPECT_EQ(outline_of(text).steps().size(), 2U);
  EXPECT_EQ(outline_of(text).text(), text);
  EXPECT_THAT(moved(reworded(text, {0}, "withdraw"), {0}, {0, 0}),
              HasSubstr("# choice\n    # first\n    withdraw  # as if after a\n    cut\n"));
  EXPECT_THAT(inserted(text, {1, 0}, "else # typed"), HasSubstr("  } else {  # typed\n"));
  EXPECT_THAT(removed(text, {1}), HasSubstr("  # choice\n  # inside\n  # closed\n  # last\n}"));
}

TEST(Outline, KeepsTheOtherGoalsAndBehaviorsOfItsText) {
  const std::string text = "goal g means cycle > 1\n\nbehavior a for g {\n  hold\n}\n\n";
  Outline outline(text + "behavior b for g {\n}\n", "", "b", behaviors::Vocabulary(rules()));
  outline.insert({0}, "cut");
  EXPECT_EQ(outline.text(), text + "behavior b for g {\n  cut\n}\n");
}

TEST(Outline, WhatWaitedForARemovedStepWaitsForItsPredecessors) {
  EXPECT_THAT(removed(with_steps(chained_steps), {0, 1}), HasSubstr("army(9) after a cue"));
}

TEST(Outline, SaysWhichStepsAMoveHasKeptFromWaiting) {
  auto outline = outline_of(with_steps(chained_steps));
  EXPECT_THAT(outline.move({0, 0}, {0, 1}), ElementsAre(0, 1));
  EXPECT_THAT(outline.losses(), ElementsAre("'achieve have(1, mill)' no longer waits for a"));
  EXPECT_THAT(outline.text(), HasSubstr("mill) as b\n    achieve have(1, farm) as a\n"));
}

TEST(Outline, AStepsNewNameIsFollowedByThoseThatNameIt) {
  const auto groups = [](const std::string& name) {
    return with_steps(fmt::format(
        "parallel {{ group {0} with 6 melee {{ hold }} group two with 2 ranged after {0} {{ wait "
        "for {0} }} }}",
        name));
  };
  EXPECT_EQ(reworded(groups("one"), {0, 0}, "group west with 6 melee"), groups("west"));
  EXPECT_THAT(removed(groups("one"), {0, 0}), HasSubstr("'wait for' must name a group"));
}

TEST(Outline, ReadsATypedLineWithItsBehaviorsParameters) {
  const auto text = with_steps("hold");
  EXPECT_EQ(inserted(text, {9}, "train melee up to $size"),
            with_steps("hold train melee up to $size"));
  EXPECT_EQ(inserted(text, {0}, "Repeat 3 times {"), with_steps("repeat 3 times { } hold"));
  EXPECT_THAT(inserted(text, {0}, "train melee up to $many"), HasSubstr("many"));
  for (const char* line : {"}", "", "hold } cut", "hold\ncut"})
    EXPECT_THAT(inserted(text, {0}, line), testing::StartsWith("expected")) << line;
  EXPECT_THAT(inserted(text, {0, 0}, "cut"), HasSubstr("only a block"));
  EXPECT_THAT(removed(text, {1}), HasSubstr("no such step"));
  EXPECT_THAT(removed(text, {}), HasSubstr("no step is selected"));
}

TEST(Outline, AnElseGoesAlongWithItsIfAndStaysItsLastPart) {
  const auto text = with_steps("if cycle > 1 { hold } else { withdraw } cut");
  EXPECT_EQ(moved(text, {0}, {1}), with_steps("cut if cycle > 1 { hold } else { withdraw }"));
  EXPECT_EQ(moved(text, {1}, {0, 2}), with_steps("if cycle > 1 { hold cut } else { withdraw }"));
  EXPECT_EQ(removed(text, {0, 1}), with_steps("if cycle > 1 { hold } cut"));
  EXPECT_THAT(moved(text, {0, 1}, {1}), HasSubstr("only with its 'if'"));
  EXPECT_THAT(reworded(text, {0}, "sequence"), HasSubstr("must stay an 'if'"));
  EXPECT_THAT(reworded(text, {0}, "cut"), HasSubstr("must stay a block"));
  EXPECT_THAT(reworded(text, {0, 1}, "sequence"), HasSubstr("no other step"));
}

TEST(Outline, AnElseIsAddedToTheNearestIfAndAnElseIfComesBeforeIt) {
  const auto two = inserted(with_steps("if cycle > 1 { hold }"), {0, 0}, "} else { withdraw }");
  EXPECT_EQ(two, with_steps("if cycle > 1 { hold } else { withdraw }"));
  const auto three = inserted(two, {0, 0}, "else if cycle > 0 { cut }");
  EXPECT_EQ(three, with_steps("if cycle > 1 { hold } else if cycle > 0 { cut } else { withdraw }"));
  EXPECT_THAT(inserted(three, {0, 0}, "else"), HasSubstr("already"));
  EXPECT_THAT(inserted(three, {1}, "else"), HasSubstr("select the 'if'"));
}

}  // namespace
}  // namespace jalad::tests
