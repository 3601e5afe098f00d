#include "ide/studio.h"

#include "arena/opponents/model.h"
#include "behaviors/manuscript.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/script_name.h"
#include "support/hash.h"

namespace jalad::ide {

using support::InputError;

Studio::Studio(const Path& folder, game::Rules loaded, arena::Venue chosen, int cores)
    : workspace(folder),
      rules(std::move(loaded)),
      venue(std::move(chosen)),
      threads(cores),
      started(std::chrono::duration_cast<std::chrono::milliseconds>(
                  std::chrono::system_clock::now().time_since_epoch())
                  .count()) {}

casebase::Store Studio::store(const std::string& name) const {
  if (std::error_code ignored; !std::filesystem::exists(workspace.path(name), ignored) &&
                               std::ranges::any_of(trash.list(), [&](const Discarded& one) {
                                 return one.name == name && !one.behavior && is_case_base(name);
                               }))
    throw InputError("{} has been deleted; restore it with Trash, in Home", name);
  return {workspace.existing(name, is_case_base, "case base"), casebase::Store::Access::write};
}

casebase::Snapshot Studio::cases(const std::string& name) const {
  return store(name).snapshot(behaviors::Vocabulary(rules));
}

behaviors::Vocabulary Studio::vocabulary(const std::string& case_base,
                                         const Recording* game) const {
  auto words = case_base.empty() ? behaviors::Vocabulary(rules) : cases(case_base).vocabulary;
  if (game != nullptr) {
    const auto goals = game->read([](const traces::Trace& trace) { return trace.header.goals; });
    make_room_for(goals.value_or(""), "the trace's goals", words);
    behaviors::parse_library(goals.value_or(""), "the trace's goals", words);
  }
  return words;
}

std::vector<behaviors::Goal> Studio::own_goals(const std::string& case_base) {
  std::vector<behaviors::Goal> all;
  const auto add = [&](const auto& read) {
    try {
      for (auto& goal : read()) {
        if (std::ranges::count(all, goal.name, &behaviors::Goal::name) == 0)
          all.push_back(std::move(goal));
      }
    } catch (const InputError&) {
      // Home says what is wrong with that file.
    }
  };
  if (!case_base.empty()) add([&] { return cases(case_base).goals; });
  for (const auto& name : workspace.files(is_case_base)) add([&] { return cases(name).goals; });
  std::set<std::string> seen;
  for (const auto& trace : shelf.list()) {
    if (!trace.header || !trace.header->goals || !seen.insert(*trace.header->goals).second)
      continue;
    behaviors::Vocabulary words(rules);
    add([&] { return behaviors::parse_library(*trace.header->goals, trace.name, words).goals; });
  }
  return all;
}

diagnosis::Catalog Studio::catalog(const behaviors::Vocabulary& words) const {
  const auto file = workspace.path(patterns_file);
  return diagnosis::Catalog::load(
      words, std::filesystem::exists(file) ? std::vector{file} : std::vector<Path>(),
      diagnosis::Unfit::left_out);
}

diagnosis::Catalog Studio::usable_catalog(const behaviors::Vocabulary& words) const {
  try {
    return catalog(words);
  } catch (const InputError&) {
    return diagnosis::Catalog::load(words);
  }
}

reflexes::ReflexConfig Studio::reflex_config() const {
  auto config = venue.config.reflexes;
  const auto plan = workspace.path(reflexes_file);
  const auto lua = workspace.path(reflexes::lua_beside(reflexes_file));
  if (std::filesystem::exists(lua))
    config.lua = support::read_text(lua, support::largest_small_file);
  if (std::filesystem::exists(plan))
    config = {true, config.cycles, support::read_text(plan, support::largest_small_file),
              config.lua};
  return config;
}

arena::Venue Studio::present_venue() const {
  auto present = venue;
  present.config.reflexes = reflex_config();
  return present;
}

std::string Studio::map(const std::string& name) const {
  auto known = wargus_files::bundled_maps();
  if (game::contains(known, name)) return name;
  for (const auto& file : workspace.files(wargus_files::is_map)) {
    if (file == name || wargus_files::map_name(file) == name) {
      const auto path = workspace.path(file);
      for (const auto& part : wargus_files::map_files(path))
        static_cast<void>(workspace.path(part));
      return path;
    }
    known.push_back(file);
  }
  if (game::contains(wargus_files::wargus_maps(venue.stratagus.data), name)) return name;
  throw InputError("{}", support::unknown("map", name, known));
}

std::string Studio::opponent(const std::string& name) const {
  if (name == arena::human_name) throw InputError("the opponent must be a program");
  if (arena::is_outside(name) && !game::contains(venue.outside.allowed, name))
    throw InputError("the IDE starts no command that a page names; start it with --opponent {}",
                     support::shell_word(name));
  if (const auto script = stratagus_bridge::ScriptName::of(name)) {
    const auto file = workspace.existing(script->file.string(), is_ai_script, "AI script");
    return stratagus_bridge::ScriptName{file, script->ai}.player();
  }
  if (name.starts_with(opponents::model_prefix)) {
    const auto model = name.substr(opponents::model_prefix.size());
    if (game::contains(opponents::bundled_models(), model)) return name;
    const auto is_model = [](const Path& file) { return file.extension() == ".json"; };
    return std::string(opponents::model_prefix) +
           workspace.existing(model, is_model, "model").string();
  }
  if (!name.starts_with(arena::case_base_prefix)) return name;
  return std::string(arena::case_base_prefix) +
         workspace.existing(name.substr(arena::case_base_prefix.size()), is_case_base, "case base")
             .string();
}

std::string Studio::lasting_player(const std::string& name) const {
  if (!name.starts_with(arena::case_base_prefix)) return opponent(name);
  const auto case_base = name.substr(arena::case_base_prefix.size());
  const auto library = cases(case_base).library();
  const auto copy =
      workspace.own(fmt::format("seats/{}/{}", support::Hash().add(to_text(library)).hex(),
                                Path(case_base).filename().string()));
  if (!std::filesystem::exists(copy))
    support::replace_file(copy, [&](const Path& draft) {
      casebase::Store(draft, casebase::Store::Access::create).put(library);
    });
  return std::string(arena::case_base_prefix) + copy.string();
}

std::shared_ptr<const Recording> Studio::recording(const std::string& trace,
                                                   std::optional<int> sight) {
  const auto live = games.find(trace);
  if (!live) return shelf.open(trace);
  if (const auto slot = live->confined_to(); slot && slot != sight)
    throw InputError("{} is still being played under fog; finish it first", trace);
  return {live, &live->recording};
}

arena::PlayedGame Studio::played(const std::string& trace, const std::string& case_base) {
  const auto game = recording(trace);
  const auto header = game->read([](const traces::Trace& read) { return read.header; });
  if (!header.config || header.players.size() < 2)
    throw InputError("{}: only a game of the agent can be played again", trace);
  arena::PlayedGame again{shelf.path(trace), map(header.map)};
  if (auto origin = Origin::read(workspace, trace, rules)) {
    again.legs = std::move(origin->legs);
    again.opponent = std::move(origin->opponent);
  } else {
    auto present = cases(case_base);
    again.legs.push_back({{}, game->read([&](const traces::Trace& read) {
                            return arena::cases_as_played(read, std::move(present));
                          })});
  }
  // The arena reads the file that the trace names, so that must be one of the workspace's.
  const auto& other = header.players[1].player;
  if (!again.opponent && opponent(other) != other && other.starts_with(arena::case_base_prefix))
    again.opponent = cases(other.substr(arena::case_base_prefix.size()));
  for (const auto& seat : std::span(header.players).subspan(2)) {
    if (opponent(seat.player) != seat.player)
      throw InputError(
          "{}: slot {} names its case base by a relative path, so only the command line can play "
          "the game again",
          trace, seat.slot);
  }
  return again;
}

}  // namespace jalad::ide
