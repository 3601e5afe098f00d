#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "support/files.h"
#include "support/installation.h"
#include "support/text.h"

namespace jalad::tests {
namespace {

using Names = std::set<std::string>;

struct Module {
  Names folders;
  Names visible;  ///< Itself and the modules that it links, directly or through others.

  /// The folder at the top level.
  [[nodiscard]] std::string room() const { return *support::Path(*folders.begin()).begin(); }
};

std::map<std::string, Module> modules() {
  std::map<std::string, Module> all;
  const auto text = support::read_text(JALAD_MODULES);
  for (const auto line : support::split(text, '\n')) {
    const auto names = support::split(line.substr(0, line.find(':')), ' ');
    const auto folders = support::split(line.substr(line.find(':') + 1), ' ');
    all[std::string(names.at(0))] = {{folders.begin(), folders.end()},
                                     {names.begin(), names.end()}};
  }
  return all;
}

std::vector<support::Path> sources_in(const std::string& room) {
  std::vector<support::Path> found;
  using Walk = std::filesystem::recursive_directory_iterator;
  for (Walk entry(support::bundled(room)); entry != Walk(); ++entry) {
    const auto& path = entry->path();
    if (path.filename() == "node_modules") entry.disable_recursion_pending();
    if (path.extension() == ".h" || path.extension() == ".cpp")
      found.push_back(path.lexically_relative(support::bundled("")));
  }
  return found;
}

TEST(Layering, AModuleIncludesOnlyWhatItLinksAndByItsPathInTheTree) {
  constexpr std::string_view directive = "#include \"";
  const auto all = modules();
  std::map<support::Path, std::string> owners;
  Names rooms;
  for (const auto& [name, module] : all) {
    for (const auto& folder : module.folders) owners[folder] = name;
    rooms.insert(module.room());
  }
  int includes = 0;
  for (const auto& room : rooms) {
    for (const auto& file : sources_in(room)) {
      ASSERT_TRUE(owners.contains(file.parent_path())) << file << " is in no module";
      std::istringstream text(support::read_text(support::bundled(file.string())));
      for (std::string line; std::getline(text, line);) {
        if (!line.starts_with(directive)) continue;
        ++includes;
        const support::Path header = support::split(line, '"').at(1);
        ASSERT_TRUE(exists(support::bundled(header.string()))) << file << ": " << line;
        EXPECT_THAT(all.at(owners[file.parent_path()]).visible,
                    testing::Contains(owners.at(header.parent_path())))
            << file << ": " << line;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

TEST(Layering, NoTwoRoomsUseEachOther) {
  const auto all = modules();
  std::map<std::string, Names> uses;
  for (const auto& [name, module] : all) {
    for (const auto& used : module.visible) uses[module.room()].insert(all.at(used).room());
  }
  EXPECT_EQ(uses.size(), 14U);
  // Without a loop, some room always uses none of the others that are left.
  while (std::erase_if(uses, [&](const auto& room) {
           return std::none_of(
               room.second.begin(), room.second.end(),
               [&](const std::string& used) { return used != room.first && uses.contains(used); });
         }) > 0) {
  }
  EXPECT_THAT(uses, testing::IsEmpty());
}

TEST(Layering, TheArchitecturePageHasTheSameGraph) {
  const auto page = support::read_text(support::bundled("docs/architecture.md"));
  std::map<std::string, Names> told;
  for (const auto line : support::split(page, '\n')) {
    const auto cells = support::split(line, '|');
    if (cells.size() != 5 || !line.starts_with("| `")) continue;
    const std::string name(support::split(cells[2], '`').at(1));
    EXPECT_THAT(modules()[name].folders, testing::Contains(support::split(cells[1], '`').at(1)));
    told[name] = {name};
    const auto words = support::split(cells[3], '`');
    for (std::size_t i = 1; i < words.size(); i += 2) {
      const auto& more = told.at(std::string(words[i]));
      told[name].insert(more.begin(), more.end());
    }
  }
  std::map<std::string, Names> built;
  for (const auto& [name, module] : modules()) built[name] = module.visible;
  EXPECT_EQ(told, built);
}

TEST(Layering, TheAgentLinksNeitherScriptedPlayersNorAnEngine) {
  const auto visible = modules().at("agent").visible;
  EXPECT_THAT(visible, testing::Contains("planexec"));
  EXPECT_THAT(visible, testing::Not(testing::Contains(
                           testing::AnyOf("opponents", "simulator", "stratagus_bridge"))));
}

}  // namespace
}  // namespace jalad::tests
