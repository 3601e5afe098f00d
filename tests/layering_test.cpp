#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "support/files.h"
#include "support/installation.h"
#include "support/text.h"

namespace jalad::tests {
namespace {

/// For each module, itself and the modules that it links, directly or through others.
std::vector<std::vector<std::string>> modules() {
  std::vector<std::vector<std::string>> all;
  const auto text = support::read_text(JALAD_MODULES);
  for (const auto line : support::split(text, '\n')) {
    const auto names = support::split(line, ' ');
    all.emplace_back(names.begin(), names.end());
  }
  return all;
}

TEST(Layering, AModuleIncludesOnlyWhatItLinks) {
  constexpr std::string_view directive = "#include \"";
  int includes = 0;
  for (const auto& visible : modules()) {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(support::bundled(visible[0]))) {
      if (file.is_directory()) continue;
      std::istringstream text(support::read_text(file.path()));
      for (std::string line; std::getline(text, line);) {
        if (!line.starts_with(directive)) continue;
        ++includes;
        EXPECT_THAT(visible, testing::Contains(
                                 line.substr(directive.size(), line.find('/') - directive.size())))
            << file.path() << ": " << line;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

TEST(Layering, TheArchitecturePageHasTheSameGraph) {
  const auto page = support::read_text(support::bundled("docs/architecture.md"));
  std::map<std::string, std::set<std::string>> told;
  for (const auto line : support::split(page, '\n')) {
    const auto cells = support::split(line, '|');
    if (cells.size() != 4 || !line.starts_with("| `")) continue;
    const std::string name(support::split(cells[1], '`').at(1));
    told[name] = {name};
    const auto words = support::split(cells[2], '`');
    for (std::size_t i = 1; i < words.size(); i += 2) {
      const auto& more = told.at(std::string(words[i]));
      told[name].insert(more.begin(), more.end());
    }
  }
  std::map<std::string, std::set<std::string>> built;
  for (const auto& visible : modules()) built[visible[0]] = {visible.begin(), visible.end()};
  EXPECT_EQ(told, built);
}

TEST(Layering, TheAgentLinksNeitherScriptedPlayersNorAnEngine) {
  const auto all = modules();
  const auto agent = std::find_if(all.begin(), all.end(),
                                  [](const auto& visible) { return visible[0] == "agent"; });
  ASSERT_NE(agent, all.end());
  EXPECT_THAT(*agent, testing::Contains("planexec"));
  EXPECT_THAT(*agent, testing::Not(testing::Contains(
                          testing::AnyOf("opponents", "simulator", "stratagus_bridge"))));
}

}  // namespace
}  // namespace jalad::tests
