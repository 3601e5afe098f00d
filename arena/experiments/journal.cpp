#include "arena/experiments/journal.h"

#include <random>

#include "support/fields.h"
#include "support/json_lines.h"

namespace jalad::arena {
namespace {

namespace fs = std::filesystem;
using support::InputError;

struct Line {
  std::string manifest;  ///< Its hash.
  Row row;

  void fields(auto&& visit) {
    visit("manifest", manifest);
    row.fields(visit);
  }
};

}  // namespace

support::Path new_games_file(const support::Path& run) {
  fs::create_directories(run / "games");
  std::random_device random;
  return run / "games" / fmt::format("{:08x}{:08x}.jsonl", random(), random());
}

void read_games_files(const support::Path& run,
                      const std::function<void(const support::Json&)>& take) {
  std::vector<support::Path> files(fs::directory_iterator(run / "games"), {});
  std::sort(files.begin(), files.end());
  for (const auto& file : files) {
    if (file.extension() == ".jsonl") support::read_json_lines(file, take);
  }
}

Journal::Journal(support::Path folder, const Manifest& manifest)
    : folder_(std::move(folder)), hash_(manifest.hash()) {
  const auto path = manifest_in(folder_);
  if (!fs::exists(path)) {
    const auto text = support::to_json(manifest).pretty(3);
    if (text.size() > support::largest_record)
      throw InputError("{}: it would be beyond the limit of {} MiB; make several smaller runs",
                       path.string(), support::largest_record >> 20);
    support::write_file(path, text);
  } else if (Manifest::read(path).hash() != hash_) {
    throw InputError(
        "{}: this folder holds a run with other games, cases or versions; name another with --out",
        folder_.string());
  }
  file_ = new_games_file(folder_);
}

Rows Journal::read() const {
  Rows rows;
  read_games_files(folder_, [&](const support::Json& json) {
    auto line = support::from_json<Line>(json);
    if (line.manifest != hash_)
      throw InputError("this game is from another run; take the file away");
    // A game that broke off is tried again, so it can be here twice.
    if (auto& row = rows[line.row.game]; !row.report) row = std::move(line.row);
  });
  return rows;
}

void Journal::add(const Row& row) {
  support::append_json_line(file_, support::to_json(Line{hash_, row}));
}

}  // namespace jalad::arena
