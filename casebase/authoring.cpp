#include "casebase/authoring.h"

#include <algorithm>

#include "behaviors/print.h"
#include "support/counted.h"
#include "support/error.h"

namespace jalad::casebase {
namespace {

bool is_behavior_name(const std::string& name) {
  try {
    const auto file = behaviors::parse_file_syntax("behavior " + name + " for win {}", "");
    return file.parts.at(0).parts.at(0).text == name;
  } catch (const support::InputError&) {
    return false;
  }
}

std::optional<std::string> fault_in(const Store& store, const game::Rules& rules) {
  try {
    static_cast<void>(store.snapshot(behaviors::Vocabulary(rules)));
    return std::nullopt;
  } catch (const support::InputError& error) {
    return error.what();
  }
}

/// Notes what a behavior of an imported text does to the stored one. Whether that loses episodes.
bool note_replacement(const behaviors::Behavior& given, const std::string& commented,
                      const Case& stored, const Store& store, Displaced& displaced) {
  const auto& name = given.name;
  const auto versions = store.commented_versions(name);
  const auto same = std::find(versions.rbegin(), versions.rend(),
                              behaviors::with_comments(wording(given), commented));
  if (same != versions.rbegin()) displaced.reworded.push_back(name);
  if (same != versions.rbegin() && same != versions.rend())
    displaced.remarks.push_back(
        fmt::format("{} goes back to the text of version {}, which undoes version {}", name,
                    versions.rend() - same, stored.version));
  if (given.enabled != stored.behavior.enabled)
    displaced.remarks.push_back(fmt::format("{} is switched {}, as the text has it", name,
                                            given.enabled ? "on again" : "off"));
  const auto lost = std::ranges::count_if(stored.behavior.episodes, [&](const auto& episode) {
    return !given.episodes.empty() && !game::contains(given.episodes, episode);
  });
  if (lost > 0)
    displaced.remarks.push_back(
        fmt::format("{} loses {} that the text lacks", name, support::counted(lost, "episode")));
  return lost > 0;
}

}  // namespace

void rename_behavior(Store& store, const std::string& name, const std::string& new_name) {
  if (!is_behavior_name(new_name))
    throw support::InputError(
        "'{}' cannot be a behavior's name; begin with a letter, and use letters, digits and - _ . "
        "/",
        new_name);
  store.rename(name, new_name);
}

std::string_view nameless(std::string_view wording) {
  return wording.substr(std::min(wording.find(" for "), wording.size()));
}

std::string present_name(const Store& store, const Snapshot& cases, const std::string& name,
                         const std::string& wording) {
  if (cases.find(name) != nullptr) return name;
  std::vector<std::string> names;
  for (const auto& entry : cases.cases) {
    if (std::ranges::count(store.versions(entry.behavior.name), nameless(wording), nameless) > 0)
      names.push_back(entry.behavior.name);
  }
  return names.size() == 1 ? names[0] : name;
}

void undo_change(Store& store, const std::string& name, const game::Rules& rules) {
  change_goals(store, rules, [&] { store.undo(name); });
}

void change_goals(Store& store, const game::Rules& rules, const std::function<void()>& changes) {
  store.transaction([&] {
    // One that needs other rules or another program's sensors cannot be checked here.
    const bool readable = !fault_in(store, rules);
    changes();
    if (const auto fault = readable ? fault_in(store, rules) : std::nullopt)
      throw support::InputError("a behavior would no longer fit the goals: {}", *fault);
  });
}

Displaced displaced_by(const behaviors::Manuscript& text, const Store& store,
                       const game::Rules& rules) {
  const auto cases = store.snapshot(behaviors::Vocabulary(rules));
  Displaced displaced;
  behaviors::Library backup;
  for (const auto& goal : text.library.goals) {
    const auto stored = std::ranges::find(cases.goals, goal.name, &behaviors::Goal::name);
    if (stored == cases.goals.end() || *stored == goal) continue;
    displaced.remarks.push_back(fmt::format("the goal {} is defined anew", goal.name));
    backup.goals.push_back(*stored);
  }
  for (const auto& given : text.library.behaviors) {
    const auto* stored = cases.find(given.name);
    if (stored != nullptr &&
        note_replacement(given, behaviors::commented_text(text.comments.behaviors, given.name),
                         *stored, store, displaced))
      backup.behaviors.push_back(stored->behavior);
  }
  displaced.backup = to_text(backup, store.comments());
  return displaced;
}

int import_text(const behaviors::Manuscript& text, Store& store, const game::Rules& rules) {
  int changed = 0;
  change_goals(store, rules, [&] {
    for (const auto& goal : text.library.goals) store.redefine(goal);
    changed = store.put(text.library, text.comments);
  });
  return changed;
}

}  // namespace jalad::casebase
