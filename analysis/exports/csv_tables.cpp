#include "analysis/exports/csv_tables.h"

#include <cerrno>

#include "support/csv.h"
#include "support/error.h"

namespace jalad::exports {

namespace fs = std::filesystem;

CsvTables::CsvTables(const support::Path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw support::InputError("{}: CSV is a folder of tables, and this is a file", folder.string());
  for (const auto& table : tables()) {
    const auto names = table.column_names();
    const auto& draft = drafts_.emplace_back(folder / (table.name + ".csv"));
    if (!(files_.emplace_back(draft.path(), std::ios::binary)
          << support::csv_line({names.begin(), names.end()})))
      draft.fail(errno);
  }
}

void CsvTables::add(const support::Path& trace, const TableOptions& options) {
  std::vector<std::streampos> ends;
  ends.reserve(files_.size());
  for (auto& file : files_) ends.push_back(file.tellp());
  try {
    tabulate(GameFile::of(games_ + 1, trace), options,
             [&](std::size_t table, const support::Json::Array& row) {
               if (!(files_[table] << support::csv_line(row))) drafts_[table].fail(errno);
             });
    ++games_;
  } catch (const support::OutputError&) {
    throw;
  } catch (...) {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (!files_[i].seekp(ends[i])) drafts_[i].fail(errno);
      fs::resize_file(drafts_[i].path(), ends[i]);
    }
    throw;
  }
}

void CsvTables::finish() {
  // Every table is whole before any is replaced, so that a full disk cannot leave a mixture.
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (!files_[i].flush()) drafts_[i].fail(errno);
    drafts_[i].flush();
  }
  for (auto& draft : drafts_) draft.finish();
}

}  // namespace jalad::exports
