#include "support/input_guard.h"

#include <sys/stat.h>

#include <map>
#include <mutex>

#include "support/error.h"

namespace jalad::support {
namespace {

enum class Use { input, output, both };

/// Files are read far from the command, on any thread, so there is one of these for the program.
struct UsedFiles {
  struct Entry {
    Path path;
    Use use = Use::both;
  };

  std::mutex mutex;
  int guards = 0;
  std::map<std::pair<dev_t, ino_t>, Entry> entries;
};

UsedFiles& used_files() {
  static UsedFiles files;
  return files;
}

[[noreturn]] void refuse_second_use(const Path& out) {
  throw OutputError(
      "{}: the command has another use for this file, and writing would lose that; name another",
      out.string());
}

void note_use(const Path& file, Use use) {
  auto& used = used_files();
  const std::scoped_lock lock(used.mutex);
  struct stat status {};
  if (used.guards == 0 || stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
  auto& known = used.entries[{status.st_dev, status.st_ino}];
  // The number of a deleted file goes to a new one.
  if (std::error_code ignored; use == Use::both || !equivalent(known.path, file, ignored))
    known = {file, use};
  if (known.use != use && known.use != Use::both)
    refuse_second_use(use == Use::output ? file : known.path);
}

}  // namespace

InputGuard::InputGuard() {
  const std::scoped_lock lock(used_files().mutex);
  ++used_files().guards;
}

InputGuard::~InputGuard() {
  const std::scoped_lock lock(used_files().mutex);
  if (--used_files().guards == 0) used_files().entries.clear();
}

void note_input(const Path& file) { note_use(file, Use::input); }
void claim_output(const Path& file) { note_use(file, Use::output); }
void allow_rewriting(const Path& file) { note_use(file, Use::both); }

void protect(const Path& other, const Path& out) {
  if (other.empty() || out.empty()) return;
  std::error_code ignored;
  const auto place = [&](const Path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
  };
  if (!std::filesystem::is_other(out, ignored) &&
      (std::filesystem::equivalent(other, out, ignored) || place(other) == place(out)))
    refuse_second_use(out);
}

}  // namespace jalad::support
