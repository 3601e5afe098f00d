#include "analysis/exports/csv_tables.h"

#include "support/csv.h"
#include "support/error.h"

namespace jalad::exports {

namespace fs = std::filesystem;

CsvTables::CsvTables(support::Path folder) : folder_(std::move(folder)) {
  if (fs::exists(folder_) && !fs::is_directory(folder_))
    throw support::InputError("{}: CSV is a folder of tables, and this is a file",
                              folder_.string());
  for (const auto& table : tables()) {
    const auto names = table.column_names();
    files_.emplace_back(drafts_ / table.name, std::ios::binary)
        << support::csv_line({names.begin(), names.end()});
  }
}

void CsvTables::add(const support::Path& trace, const TableOptions& options) {
  std::vector<std::streampos> ends;
  ends.reserve(files_.size());
  for (auto& file : files_) ends.push_back(file.tellp());
  try {
    tabulate(GameFile::of(games_ + 1, trace), options,
             [&](std::size_t table, const support::Json::Array& row) {
               files_[table] << support::csv_line(row);
             });
    ++games_;
  } catch (...) {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      files_[i].seekp(ends[i]);
      fs::resize_file(drafts_ / tables()[i].name, ends[i]);
    }
    throw;
  }
}

void CsvTables::finish() {
  for (auto& file : files_) {
    if (!file.flush())
      throw support::InputError("{}: cannot write there; set TMPDIR to a folder with room",
                                drafts_.path().string());
  }
  put_in_place(0);
}

// Every table is copied before any is replaced, so that a full disk cannot leave a mixture.
void CsvTables::put_in_place(std::size_t first) const {
  if (first == tables().size()) return;
  const auto& name = tables()[first].name;
  support::replace_file(folder_ / (name + ".csv"), [&](const support::Path& draft) {
    fs::copy_file(drafts_ / name, draft, fs::copy_options::overwrite_existing);
    put_in_place(first + 1);
  });
}

}  // namespace jalad::exports
