#include "arena/experiment.h"

#include "support/fields.h"
#include "support/hash.h"

namespace jalad::arena {
namespace {

using support::InputError;
using support::shell_word;

constexpr long largest_number = 1'000'000'000;
constexpr long most_games = 1'000'000;

void require_range(const char* key, long value, long least, long most) {
  if (value < least || value > most)
    throw InputError("\"{}\" must be from {} to {}", key, least, most);
}

void require_distinct(const char* key, const std::vector<std::string>& names) {
  if (names.empty()) throw InputError("\"{}\" must list at least one", key);
  for (const auto& name : names) {
    if (name.empty()) throw InputError("a name in \"{}\" is empty", key);
    if (std::count(names.begin(), names.end(), name) > 1)
      throw InputError("\"{}\" has '{}' twice", key, name);
  }
}

}  // namespace

agent::Config Configuration::settings() const {
  auto chosen = agent::Config::preset(preset);
  if (config) chosen.read(*config);
  return chosen;
}

void Experiment::check() const {
  std::vector<std::string> names;
  for (const auto& configuration : configurations) {
    names.push_back(configuration.name);
    static_cast<void>(configuration.settings());
    if (configuration.player == human_name || game::contains(opponents, human_name))
      throw InputError("a person plays one game at a time; use 'jalad versus' or 'jalad record'");
    for (const auto& other : configurations) {
      if (configuration.learns() && &other != &configuration &&
          other.case_base == configuration.case_base)
        throw InputError("'{}' learns, so it needs a case base of its own", configuration.name);
    }
  }
  require_distinct("maps", maps);
  require_distinct("opponents", opponents);
  require_distinct("configurations", names);
  require_range("games", games, 1,
                most_games / 2 / std::ssize(maps) / std::ssize(opponents) / std::ssize(names));
  require_range("seed", seed, -largest_number, largest_number);
  require_range("max_cycles", max_cycles.count(), 1, largest_number);
  require_range("difficulty", difficulty.value_or(1), 1, 5);
  if (slots.size() != 2) throw InputError("\"slots\" must be two numbers, such as [0, 1]");
}

void Experiment::anchor(const support::Path& folder) {
  const auto absolute = [&](const std::string& path) {
    return std::filesystem::absolute(folder / path).lexically_normal().string();
  };
  const auto anchor_player = [&](std::string& player) {
    if (player.starts_with(case_base_prefix))
      player = std::string(case_base_prefix) + absolute(player.substr(case_base_prefix.size()));
  };
  if (rules) rules = absolute(*rules);
  for (auto& map : maps) {
    for (const char* extension : {"", ".smp", ".smp.gz"}) {
      if (std::filesystem::is_regular_file(folder / (map + extension))) map = absolute(map);
    }
  }
  for (auto& opponent : opponents) anchor_player(opponent);
  for (auto& configuration : configurations) {
    anchor_player(configuration.player);
    if (configuration.case_base) configuration.case_base = absolute(*configuration.case_base);
  }
}

std::vector<Pairing> Experiment::schedule() const {
  std::vector<Pairing> all;
  for (int game = 0; game < 2 * games; ++game) {
    for (const auto& map : maps) {
      for (const auto& opponent : opponents) {
        for (std::size_t i = 0; i < configurations.size(); ++i) {
          all.push_back({i,
                         {map,
                          configurations[i].player,
                          opponent,
                          {slots[game % 2], slots[1 - game % 2]},
                          seed + game / 2,
                          difficulty,
                          max_cycles}});
        }
      }
    }
  }
  return all;
}

std::string Experiment::command(const Pairing& game) const {
  const auto& fixture = game.fixture;
  const auto& configuration = configurations[game.configuration];
  auto line = fmt::format("jalad play --map {} --opponent {} --slots {},{} --seed {}",
                          shell_word(fixture.map), shell_word(fixture.opponent), fixture.slots[0],
                          fixture.slots[1], fixture.seed);
  const auto add = [&](const char* option, const std::string& value, const std::string& usual) {
    if (value != usual) line += fmt::format(" --{} {}", option, shell_word(value));
  };
  add("engine", engine, "builtin");
  add("rules", rules.value_or(""), "");
  add("player", fixture.player, agent_name);
  add("casebase", configuration.case_base.value_or(""), "");
  add("config", configuration.settings().changes().dump(), "{}");
  add("difficulty", std::to_string(difficulty.value_or(0)), "0");
  add("max-cycles", std::to_string(max_cycles.count()), std::to_string(usual_length.count()));
  return line;
}

Manifest Manifest::read(const support::Path& path) {
  const auto json = support::Json::read(path);
  Manifest manifest;
  try {
    if (const auto* format = json.find("manifest")) {
      if (format->integer() > manifest.version)
        throw InputError("this manifest is in format {}, which needs a newer Jalad",
                         format->integer());
      support::read_into(json, manifest);
    } else {
      support::read_into(json, manifest.experiment);
    }
    manifest.experiment.check();
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
  manifest.experiment.anchor(std::filesystem::absolute(path).parent_path());
  return manifest;
}

std::string Manifest::hash() const {
  return support::Hash().add(support::to_json(*this).dump()).hex();
}

void Manifest::require(const std::vector<Fingerprint>& found) const {
  for (const auto& wanted : fingerprints) {
    if (game::contains(found, wanted)) continue;
    const auto other = std::find_if(found.begin(), found.end(),
                                    [&](const Fingerprint& one) { return one.of == wanted.of; });
    throw InputError(
        "the manifest's {} is {}, but here it is {}; for a new run with what is here, take "
        "\"fingerprints\" out of a copy of the manifest",
        wanted.of, wanted.value, other != found.end() ? other->value : "absent");
  }
}

}  // namespace jalad::arena
