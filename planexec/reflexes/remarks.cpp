#include "planexec/reflexes/remarks.h"

#include <algorithm>
#include <set>
#include <utility>

#include "planexec/reflexes/forms.h"
#include "support/text.h"

namespace jalad::reflexes {
namespace {

std::string word_at(const Form& list, std::size_t index) {
  return index < list.items.size() ? list.items[index].text : "";
}

void add_spots(const Form& form, std::vector<Spot>& spots) {
  const auto kind = support::lowercase(word_at(form, 0));
  const std::string part = kind == "documentation" ? plan_documentation
                           : kind.ends_with("dc")  ? plan_drives
                                                   : word_at(form, 1);
  spots.push_back({part, "", form.place.line});
  for (const auto& list : form.items) {
    const auto head = support::lowercase(word_at(list, 0));
    if (kind == "ap" || (head != "drives" && head != "elements")) continue;
    for (const auto& level : list.items) {
      for (const auto& element : level.items)
        spots.push_back({part, word_at(element, 0), element.place.line});
    }
  }
}

void append(Remarks& remarks, const Remarks& more) {
  if (more.above.empty() && more.beside.empty()) return;
  if (!remarks.beside.empty()) remarks.above.push_back(remarks.beside);
  remarks.above.insert(remarks.above.end(), more.above.begin(), more.above.end());
  remarks.beside = more.beside;
}

/// Notes the lines that end within a quoted text, where no remark can follow.
void find_open_lines(const Form& form, std::set<int>& lines) {
  if (form.kind == Form::Kind::quoted) {
    for (int i = 0; i < std::ranges::count(form.text, '\n'); ++i) lines.insert(form.place.line + i);
  }
  for (const auto& item : form.items) find_open_lines(item, lines);
}

}  // namespace

std::vector<Spot> spots_in(std::string_view text) {
  const auto file = read_plan_forms(text, "the plan");
  const auto lines = support::split(text, '\n');
  std::vector<Spot> spots{{plan_start, "", file.items.at(0).place.line}};
  for (const auto& part : file.items[0].items) add_spots(part, spots);
  spots.push_back({plan_end, "", static_cast<int>(lines.size()) + 1});
  for (const auto& remark : file.remarks) {
    const auto [line, column] = remark.place;
    const auto next = std::ranges::upper_bound(spots, line, {}, &Spot::line);
    const auto before = lines.at(line - 1).substr(0, column - 1);
    if (next == spots.begin() || before.find_first_not_of(" \t(") == std::string_view::npos) {
      append(next->remarks, {{remark.text}});
    } else {
      append(std::prev(next)->remarks, {{}, remark.text});
    }
  }
  return spots;
}

std::string with_remarks(const std::string& printed, std::string_view written) {
  auto spots = spots_in(printed);
  std::vector<bool> taken(spots.size());
  Remarks waiting;
  for (const auto& old : spots_in(written)) {
    append(waiting, old.remarks);
    for (std::size_t i = 0; i < spots.size(); ++i) {
      if (taken[i] || spots[i].part != old.part || spots[i].element != old.element) continue;
      taken[i] = true;
      spots[i].remarks = std::exchange(waiting, {});
      break;
    }
  }
  std::set<int> open;
  find_open_lines(read_plan_forms(printed, "the plan"), open);
  std::string text;
  auto spot = spots.begin();
  int number = 0;
  for (const auto line : support::split(printed, '\n')) {
    auto remarks = spot->line == ++number ? (spot++)->remarks : Remarks();
    if (open.contains(number) && !remarks.beside.empty())
      remarks.above.push_back(std::exchange(remarks.beside, ""));
    for (const auto& remark : remarks.above)
      text.append(line.substr(0, line.find('('))).append(remark) += '\n';
    text.append(line).append(remarks.beside.empty() ? "" : "  " + remarks.beside) += '\n';
  }
  for (const auto& remark : spots.back().remarks.above) text += remark + '\n';
  return text;
}

}  // namespace jalad::reflexes
