#include "analysis/exports/csv_tables.h"

#include <cerrno>

#include "analysis/exports/series.h"
#include "analysis/exports/table_list.h"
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

void CsvTables::add(const support::Path& trace, const TableOptions& options,
                    const RunEntry& entry) {
  std::vector<std::streampos> ends;
  ends.reserve(files_.size());
  for (auto& file : files_) ends.push_back(file.tellp());
  try {
    support::Json::Array last;
    tabulate(
        GameFile::of(games_ + 1, trace), options,
        [&](std::size_t table, const support::Json::Array& row) {
          write(table, row);
          if (table != Place::series) return;
          if (!last.empty() && last[0].array()[series_cycle_column] != row[series_cycle_column])
            last.clear();
          last.emplace_back(row);
        },
        entry);
    last_samples_.insert(last_samples_.end(), last.begin(), last.end());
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

void CsvTables::write(std::size_t table, const support::Json::Array& row) {
  if (!(files_[table] << support::csv_line(row))) drafts_[table].fail(errno);
}

void CsvTables::prolong_series() {
  std::int64_t longest = 0;
  for (const auto& sample : last_samples_)
    longest = std::max(longest, sample.array()[series_cycle_column].integer());
  for (const auto& sample : std::exchange(last_samples_, {})) {
    for (auto row = sample.array(); row[series_cycle_column].integer() < longest;) {
      row[series_cycle_column] = row[series_cycle_column].integer() + series_period.count();
      write(Place::series, row);
    }
  }
}

void CsvTables::finish() {
  prolong_series();
  // Every table is whole before any is replaced, so that a full disk cannot leave a mixture.
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (!files_[i].flush()) drafts_[i].fail(errno);
    drafts_[i].flush();
  }
  for (auto& draft : drafts_) draft.finish();
}

}  // namespace jalad::exports
