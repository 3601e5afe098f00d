#include "cli/options.h"

#include <iostream>

#include "arena/match/builtin_stage.h"
#include "casebase/store.h"
#include "planexec/reflexes/reflexes.h"
#include "stratagus_bridge/discovery.h"
#include "support/fields.h"

namespace jalad::cli {

void warn(const std::string& warning) { std::cerr << "jalad: warning: " << warning << '\n'; }

game::Rules Options::load_rules() const {
  return rules.empty() ? game::Rules::bundled() : game::Rules::load(rules);
}

stratagus_bridge::Installation Options::installation() const {
  return stratagus_bridge::find_installed({stratagus, wargus_data, watch});
}

std::optional<game::StartingStock> Options::starting_stock() const {
  return support::find_named<game::StartingStock>(resources);
}

arena::Venue Options::venue() const {
  arena::Venue venue{engine, installation(), case_base, agent::Config::preset(preset)};
  venue.cache = arena::usual_cache_folder();
  venue.warn = warn;
  venue.outside = {opponents, allow_exec};
  venue.outside.allowed.push_back(player);
  for (const auto& seat :
       (seats.empty() ? arena::Lineup() : arena::Lineup::parse(seats, teams)).seats)
    venue.outside.allowed.push_back(seat.player);
  venue.outside.timeout = std::chrono::duration<double>(exec_timeout);
  if (!exec_folder.empty()) venue.outside.folder = exec_folder;
  if (config.starts_with('{')) {
    venue.config.read(support::Json::parse(config, "--config"));
  } else if (!config.empty()) {
    venue.config.read(support::Path(config));
  }
  if (!reflexes.empty()) {
    venue.config.reflexes.read(reflexes);
    venue.config.reflexes.enabled = true;
    // Here an error can name the file.
    const auto loaded = load_rules();
    const reflexes::Program checked(venue.config.reflexes, behaviors::Vocabulary(loaded), reflexes);
  }
  if (no_reflexes) venue.config.reflexes.enabled = false;
  if (no_rehearsal) venue.config.rehearsal.enabled = false;
  if (no_trials) venue.config.rehearsal.trials = false;
  venue.learn = learn;
  if (orders_a_minute) venue.config.arbiter.orders_a_minute = *orders_a_minute;
  if (no_tactics) venue.config.tactics = tactics::TacticsConfig::plain();
  if (no_look_ahead) venue.config.planner.planning.look_ahead = false;
  if (think) venue.config.planner.planning.think = *think;
  if (no_structural_adaptation) venue.config.planner.adaptation.structural = false;
  return venue;
}

behaviors::Vocabulary Options::vocabulary(const game::Rules& loaded) const {
  behaviors::Vocabulary words(loaded);
  if (case_base.empty()) return words;
  return casebase::Store(case_base, casebase::Store::Access::read).snapshot(words).vocabulary;
}

diagnosis::Catalog Options::catalog(const behaviors::Vocabulary& words) const {
  return diagnosis::Catalog::load(words, {patterns.begin(), patterns.end()});
}

}  // namespace jalad::cli
