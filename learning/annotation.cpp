#include "learning/annotation.h"

#include <fmt/core.h>

#include <set>

#include "behaviors/print.h"
#include "learning/instances.h"
#include "learning/labels.h"
#include "learning/marks.h"
#include "support/counted.h"

namespace jalad::learning {
namespace {

using behaviors::Call;

/// Where the author maintains the same goal with another number, that is the one to use.
void prefer_authors(Labels& guessed, const Labels& authors, const Deed& deed,
                    const Demonstration& demonstration) {
  for (auto& label : guessed) {
    if (!demonstration.vocabulary().goal(label.name).maintained) continue;
    const auto own = std::find_if(authors.begin(), authors.end(), [&](const Call& other) {
      return match(other, label) && !demonstration.holds(other, deed.when.start);
    });
    if (own != authors.end()) label = *own;
  }
}

void fill_gaps(std::vector<Deed>& deeds, const Demonstration& demonstration, Notes& notes) {
  auto labels = recognize_goals(deeds, demonstration);
  notes.unused_marks = apply_marks(deeds, demonstration, labels);
  Labels authors;  // The latest first.
  for (std::size_t i = 0; i < deeds.size(); ++i) {
    for (const auto& label : deeds[i].labels) {
      std::erase(authors, label);
      authors.insert(authors.begin(), label);
    }
    if (!deeds[i].labels.empty() || labels[i].empty()) continue;
    prefer_authors(labels[i], authors, deeds[i], demonstration);
    deeds[i].label(std::move(labels[i]), demonstration.vocabulary());
    ++notes.recognized;
  }
}

void keep_purposeful(std::vector<Deed>& deeds, const Demonstration& demonstration, Notes& notes) {
  auto strays = std::erase_if(deeds, [](const Deed& deed) { return deed.labels.empty(); });
  std::set<int> for_winning;  // Mending takes that label off.
  for (const auto& deed : deeds) {
    if (game::contains(deed.labels, behaviors::win_goal())) for_winning.insert(deed.number);
  }
  notes.mended = mend_labels(deeds, demonstration, &notes.overruled);
  // An errand whose label was wrong is a stray click.
  strays += std::erase_if(deeds, [&](const Deed& deed) {
    return deed.labels.empty() && deed.aim.verb >= behaviors::Verb::move &&
           !for_winning.contains(deed.number);
  });
  if (strays > 0) notes.omissions["serving no goal"] += static_cast<int>(strays);
}

std::vector<Deed> all_deeds(const Demonstration& demonstration, Notes& notes) {
  traces::for_each_order(demonstration.trace(),
                         [&](const auto& /*frame*/, const auto& /*given*/) { ++notes.orders; });
  return find_deeds(demonstration, notes.omissions);
}

void add_headings(const std::vector<Instance>& instances, int index, int depth,
                  std::vector<Heading>& headings) {
  const auto& instance = instances[index];
  headings.push_back({to_text(instance.goal), depth, instance.when.start, instance.when.end,
                      static_cast<int>(instance.deeds.size())});
  for (const int child : instance.children) add_headings(instances, child, depth + 1, headings);
}

}  // namespace

double Notes::kept() const {
  int left_out = 0;
  for (const auto& [reason, count] : omissions) left_out += count;
  return orders > 0 ? 1 - static_cast<double>(left_out) / orders : 0;
}

std::vector<Deed> purposeful_deeds(const Demonstration& demonstration, Notes& notes) {
  auto deeds = all_deeds(demonstration, notes);
  if (!demonstration.trace().header.annotated.value_or(false))
    fill_gaps(deeds, demonstration, notes);
  keep_purposeful(deeds, demonstration, notes);
  return deeds;
}

Notes annotate(traces::Trace& trace, const behaviors::Vocabulary& vocabulary) {
  Notes notes;
  const Demonstration demonstration(trace, vocabulary);
  auto deeds = all_deeds(demonstration, notes);
  fill_gaps(deeds, demonstration, notes);
  auto deed = deeds.begin();
  int number = 0;
  traces::for_each_order(trace, [&](const traces::Frame& /*frame*/, traces::OrderGiven& given) {
    if (++number != (deed != deeds.end() ? deed->number : 0)) return;
    if (deed->labels.empty()) ++notes.omissions["serving no goal"];
    if (given.command.goals.empty()) {
      for (const auto& label : deed->labels) given.command.goals.push_back(to_text(label));
    }
    ++deed;
  });
  trace.header.annotated = true;
  if (notes.recognized > 0)
    trace.header.add_note(fmt::format("{} {} labeled automatically.",
                                      support::counted(notes.recognized, "order"),
                                      notes.recognized == 1 ? "was" : "were"));
  return notes;
}

std::vector<Heading> outline(const traces::Trace& trace, const behaviors::Vocabulary& vocabulary) {
  const Demonstration demonstration(trace, vocabulary);
  Notes notes;
  auto deeds = find_deeds(demonstration, notes.omissions);
  keep_purposeful(deeds, demonstration, notes);
  std::vector<Heading> headings;
  if (!deeds.empty()) add_headings(find_instances(deeds, demonstration), 0, 0, headings);
  return headings;
}

}  // namespace jalad::learning
