#include "exports/csv_tables.h"

#include "support/csv.h"
#include "support/error.h"

namespace jalad::exports {

namespace fs = std::filesystem;

CsvTables::CsvTables(support::Path folder) : folder_(std::move(folder)) {
  if (fs::exists(folder_) && !fs::is_directory(folder_))
    throw support::InputError("{}: CSV is a folder of tables, and this is a file",
                              folder_.string());
  for (const auto& [name, columns] : tables()) {
    support::Json::Array names;
    for (const auto& column : columns) names.emplace_back(column.substr(0, column.find(' ')));
    files_.emplace_back(drafts_ / name, std::ios::binary) << support::csv_line(names);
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
  for (const auto& table : tables()) {
    support::replace_file(folder_ / (table.name + ".csv"), [&](const support::Path& draft) {
      fs::copy_file(drafts_ / table.name, draft, fs::copy_options::overwrite_existing);
    });
  }
}

}  // namespace jalad::exports
