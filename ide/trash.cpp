#include "ide/trash.h"

#include <algorithm>

#include "ide/origin.h"
#include "support/fields.h"
#include "traces/folders.h"

namespace jalad::ide {
namespace {

namespace fs = std::filesystem;

constexpr auto about_ending = ".about.json";
constexpr auto origin_ending = ".origin.json.gz";

}  // namespace

std::string Trash::reserve(Discarded about) const {
  const auto file = Path(about.name).filename().string();
  for (int number = 1; about.kept.empty() || fs::exists(workspace_.path(about.kept)); ++number)
    about.kept = fmt::format(".jalad/trash/{}-{}", number, file);
  support::write_file(workspace_.path(about.kept + about_ending), support::to_json(about).dump());
  return about.kept;
}

std::string Trash::keep_copy(const std::string& name) const {
  auto kept = reserve({name});
  fs::copy_file(workspace_.path(name), workspace_.path(kept));
  return kept;
}

std::string Trash::remove(const std::string& name) const {
  auto kept = reserve({name});
  fs::rename(workspace_.path(name), workspace_.path(kept));
  Origin::remove(workspace_, name, kept);
  return kept;
}

std::string Trash::place_for(const std::string& case_base, const std::string& behavior) const {
  return reserve({case_base, behavior});
}

std::vector<Discarded> Trash::list() const {
  std::vector<Discarded> all;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(workspace_.own("trash"), ignored)) {
    const auto file = entry.path().filename().string();
    if (file.ends_with(about_ending) || file.ends_with(origin_ending) ||
        !fs::is_regular_file(entry.symlink_status()))
      continue;
    const auto kept = ".jalad/trash/" + file;
    // Release 1 did not note where a file was.
    const auto plain = file.substr(file.find('-') + 1);
    Discarded one{traces::is_trace(plain) ? "traces/" + plain : plain};
    const auto about = workspace_.path(kept + about_ending);
    if (fs::exists(about)) support::read_file_into(about, one);
    one.kept = kept;
    one.time = modified_at(fs::exists(about) ? about : entry.path());
    all.push_back(std::move(one));
  }
  std::ranges::sort(all, std::greater(), &Discarded::time);
  return all;
}

Discarded Trash::find(const std::string& kept) const {
  const auto all = list();
  const auto found = std::ranges::find(all, kept, &Discarded::kept);
  if (found == all.end()) throw support::InputError("that is not in the trash any more");
  return *found;
}

std::string Trash::restore(const Discarded& file) const {
  auto name = traces::is_trace(file.name) || is_case_base(file.name)
                  ? workspace_.free_name(file.name)
                  : file.name;
  const auto place = workspace_.path(name);
  if (fs::exists(place)) keep_copy(name);
  fs::create_directories(place.parent_path());
  fs::rename(workspace_.path(file.kept), place);
  if (const auto origin = workspace_.path(file.kept + origin_ending); fs::exists(origin)) {
    const auto home = Origin::file_of(workspace_, name);
    fs::create_directories(home.parent_path());
    fs::rename(origin, home);
  }
  forget(file.kept);
  return name;
}

void Trash::forget(const std::string& kept) const {
  for (const char* ending : {"", about_ending, origin_ending})
    fs::remove(workspace_.path(kept + ending));
}

}  // namespace jalad::ide
