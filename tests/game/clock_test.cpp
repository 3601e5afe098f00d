#include "game/clock.h"

#include <gtest/gtest.h>

namespace jalad::tests {
namespace {

TEST(GameTime, IsReadAsMinutesAndSecondsOrAsCycles) {
  for (const char* text : {"2:30", "02:30", "4500", "4,500", "04500"})
    EXPECT_EQ(game::read_time(text), game::Cycle(4500)) << text;
  EXPECT_EQ(game::read_time("1,000,000"), game::Cycle(1'000'000));
  for (const char* text : {"", ":", "2:", ":30", "2:3", "2:60", "2:300", "-1", "2:-1", "4,50",
                           "1:2:30", "99999999999"})
    EXPECT_EQ(game::read_time(text), std::nullopt) << text;
  EXPECT_EQ(game::clock_text(game::Cycle(4529)), "2:30");
}

}  // namespace
}  // namespace jalad::tests
