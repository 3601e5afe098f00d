#include "arena/match/checkpoint.h"

#include <sstream>

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "support/fields.h"
#include "support/hash.h"
#include "support/saving.h"

namespace jalad::arena {
namespace {

using support::InputError;

// The file is gzipped. Its first line is "<mark> <version> <checksum of the rest>".
constexpr std::string_view checkpoint_mark = "jalad-checkpoint";
constexpr int format_version = 2;
constexpr std::size_t longest_first_line = 256;

}  // namespace

void SavedPlayer::keep_cases(const casebase::Snapshot& snapshot) {
  cases = to_text(snapshot.library());
  for (const auto& entry : snapshot.cases) versions.push_back(entry.version);
}

casebase::Snapshot SavedPlayer::snapshot(const game::Rules& rules) const {
  casebase::Snapshot snapshot{behaviors::Vocabulary(rules)};
  snapshot.add(behaviors::parse_library(cases, "the checkpoint's cases", snapshot.vocabulary));
  for (std::size_t i = 0; i < versions.size(); ++i) snapshot.cases.at(i).version = versions[i];
  return snapshot;
}

Checkpoint Checkpoint::read(const support::Path& path) {
  auto bytes = support::read_bytes(path);
  std::istringstream first_line(bytes.substr(0, std::min(bytes.find('\n'), longest_first_line)));
  std::string word;
  int version = 0;
  std::string checksum;
  first_line >> word >> version >> checksum;
  bytes.erase(0, first_line.view().size() + 1);
  Checkpoint checkpoint;
  try {
    if (word != checkpoint_mark)
      throw InputError("not a checkpoint; make one with 'jalad play --checkpoint'");
    if (version > format_version)
      throw InputError("this checkpoint is in format {}, which needs a newer Jalad", version);
    if (checksum != support::Hash().add(bytes).hex())
      throw InputError("its checksum is wrong: the file is damaged, so copy it again");
    support::load_state(bytes, checkpoint, "Checkpoint");
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
  return checkpoint;
}

void Checkpoint::write(const support::Path& path) const {
  const auto archive = support::save_state(*this);
  support::write_file(path,
                      support::gzipped(fmt::format("{} {} {}\n{}", checkpoint_mark, format_version,
                                                   support::Hash().add(archive).hex(), archive)));
}

game::Rules Checkpoint::load_rules() const {
  return game::Rules(
      support::from_json<game::RulesData>(support::Json::parse(rules, "the checkpoint's rules")));
}

}  // namespace jalad::arena
