#include "tests/fuzz/readers.h"

#include <fstream>

#include "analysis/diagnosis/catalog.h"
#include "arena/experiments/manifest.h"
#include "arena/match/checkpoint.h"
#include "arena/match/outside_lines.h"
#include "arena/opponents/model.h"
#include "arena/opponents/players.h"
#include "behaviors/manuscript.h"
#include "behaviors/print.h"
#include "casebase/salvage.h"
#include "casebase/store.h"
#include "learning/label_text.h"
#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/print.h"
#include "planexec/reflexes/reflexes.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/replay_reader.h"
#include "stratagus_bridge/files/triggers.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "traces/reader.h"

namespace jalad::fuzz {
namespace {

const game::Rules& rules() {
  static const auto bundled = game::Rules::bundled();
  return bundled;
}

behaviors::Vocabulary vocabulary() {
  static const behaviors::Vocabulary words(rules());
  return words;
}

std::string text_of(std::string_view bytes) { return support::normalize_text(std::string(bytes)); }

support::Path file_of(std::string_view bytes, const char* name) {
  static const support::TemporaryFolder folder;
  std::ofstream(folder / name, std::ios::binary) << bytes;
  return folder / name;
}

/// What has been accepted must be printed in a form that is accepted too, or storing would lose it.
void check_printed(const std::string& printed, auto&& print_again) {
  try {
    if (print_again(printed) == printed) return;
  } catch (const support::InputError& error) {
    throw std::logic_error(error.what() + (" in what was printed:\n" + printed));
  }
  throw std::logic_error("this changes when it is read again:\n" + printed);
}

void read_behaviors(std::string_view bytes) {
  const auto print = [](const std::string& text) {
    auto words = vocabulary();
    const auto read = behaviors::parse_manuscript(text, "input", words);
    return to_text(read.library, read.comments);
  };
  check_printed(print(text_of(bytes)), print);
}

/// What is salvaged must open.
void read_case_base(std::string_view bytes) {
  const auto file = file_of(bytes, "cases.db");
  const auto open = [](const support::Path& path) {
    const casebase::Store store(path, casebase::Store::Access::read);
    static_cast<void>(store.demonstrations());
    return to_text(store.snapshot(vocabulary()).library(), store.comments());
  };
  try {
    open(file);
  } catch (const support::InputError&) {
    const auto saved = file.parent_path() / "saved.db";
    std::filesystem::remove(saved);
    casebase::salvage(file, saved, vocabulary());
    try {
      open(saved);
    } catch (const support::InputError& error) {
      throw std::logic_error(error.what() + std::string(" in what was salvaged"));
    }
  }
}

void read_patterns(std::string_view bytes) {
  diagnosis::Catalog().read(text_of(bytes), "input", vocabulary());
}

void read_labels(std::string_view bytes) {
  static const auto original = [] {
    auto words = vocabulary();
    return traces::read_trace(support::bundled("tests/fuzz/seeds/trace/demonstration.jsonl"),
                              words);
  }();
  auto trace = original;
  learning::set_labels(trace, text_of(bytes), "input", vocabulary());
}

void read_reflexes(std::string_view bytes) {
  const auto print = [](const std::string& text) {
    return to_text(reflexes::parse_plan(text, "input"));
  };
  check_printed(print(text_of(bytes)), print);
  static_cast<void>(reflexes::Program({.plan = text_of(bytes)}, vocabulary()).warnings("input"));
}

void read_trace(std::string_view bytes) {
  auto words = vocabulary();
  traces::read_trace(file_of(bytes, "trace.jsonl"), words);
}

void read_replay(std::string_view bytes) { wargus_files::read_replay(file_of(bytes, "game.log")); }

/// The input is both of a map's files, with a form feed between them.
void read_map(std::string_view bytes) {
  const auto split = std::min(bytes.find('\f'), bytes.size());
  file_of(bytes.substr(std::min(split + 1, bytes.size())), "map.sms");
  const auto file = file_of(bytes.substr(0, split), "map.smp");
  const auto map = wargus_files::read_map(file, rules());
  if (map.has_triggers) wargus_files::Triggers(file, rules(), 0).run(map.start);
}

void read_pud(std::string_view bytes) {
  wargus_files::read_map(file_of(bytes, "war2.pud"), rules());
}

void read_saved_game(std::string_view bytes) {
  wargus_files::read_replay(file_of(bytes, "game.sav"));
}

void read_experiment(std::string_view bytes) {
  const auto manifest = arena::Manifest::read(file_of(bytes, "experiment.json"));
  manifest.experiment.check();
  for (const auto& configuration : manifest.experiment.configurations)
    static_cast<void>(configuration.settings());
}

void read_rules(std::string_view bytes) { game::Rules::load(file_of(bytes, "rules.json")); }

void read_model(std::string_view bytes) {
  opponents::make_mimic(opponents::Model::load(file_of(bytes, "model.json"), rules()).at({}));
}

void read_answer(std::string_view bytes) {
  arena::read_answer(std::string(bytes), 1, vocabulary());
}

void read_checkpoint(std::string_view bytes) {
  arena::Checkpoint::read(file_of(bytes, "checkpoint"));
}

}  // namespace

const std::map<std::string, Reader>& readers() {
  static const std::map<std::string, Reader> all{
      {"answer", read_answer},
      {"behaviors", read_behaviors},
      {"casebase", read_case_base},
      {"checkpoint", read_checkpoint},
      {"experiment", read_experiment},
      {"labels", read_labels},
      {"map", read_map},
      {"model", read_model},
      {"patterns", read_patterns},
      {"pud", read_pud},
      {"reflexes", read_reflexes},
      {"replay", read_replay},
      {"rules", read_rules},
      {"saved_game", read_saved_game},
      {"trace", read_trace},
  };
  return all;
}

}  // namespace jalad::fuzz
