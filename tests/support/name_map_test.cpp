#include "support/name_map.h"

#include <gtest/gtest.h>

#include <memory>

namespace jalad::tests {
namespace {

TEST(NameMap, TellsApartNamesOfAnyLengthThatDifferInOneLetter) {
  std::vector<std::string> names;
  for (std::size_t size = 0; size < 40; ++size) {
    names.emplace_back(size, 'a');
    for (std::size_t at = 0; at < size; ++at) names.emplace_back(size, 'a').at(at) = 'b';
  }
  support::NameMap<std::size_t> places;
  for (std::size_t i = 0; i < names.size(); ++i) {
    ASSERT_EQ(places.find(names[i]), nullptr) << names[i];
    places[names[i]] = i;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    ASSERT_NE(places.find(names[i]), nullptr) << names[i];
    EXPECT_EQ(*places.find(names[i]), i);
  }
  EXPECT_EQ(places.all().size(), names.size());
}

TEST(NameMap, ACopyHasValuesOfItsOwn) {
  auto first = std::make_unique<support::NameMap<int>>();
  (*first)["hall"] = 1;
  support::NameMap<int> second;
  second = *first;
  (*first)["hall"] = 2;
  first.reset();
  EXPECT_EQ(*second.find("hall"), 1);
}

}  // namespace
}  // namespace jalad::tests
