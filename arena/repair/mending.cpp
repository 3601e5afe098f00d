#include "arena/repair/mending.h"

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "casebase/authoring.h"
#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/print.h"
#include "planexec/reflexes/program.h"
#include "support/error.h"
#include "support/input_guard.h"
#include "support/text.h"

namespace jalad::arena {
namespace {

using support::InputError;

/// Nothing if it uses goals that are gone.
std::optional<behaviors::Behavior> read_version(const std::string& text,
                                                behaviors::Vocabulary vocabulary) {
  try {
    return behaviors::parse_library(text, "", vocabulary).behaviors.at(0);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool leads(const diagnosis::Remedy& remedy, const std::string& before, const std::string& after,
           const behaviors::Vocabulary& vocabulary) {
  const auto old = read_version(before, vocabulary);
  const auto fixed = old ? apply(remedy, *old, vocabulary) : std::nullopt;
  return fixed && wording(*fixed) == after;
}

/// `vocabulary` can have a goal as a game had it, which the case base has redefined since.
casebase::Snapshot present_cases(const casebase::Store& store, behaviors::Vocabulary vocabulary) {
  for (const auto& name : store.goal_names()) vocabulary.remove_goal(name);
  return store.snapshot(std::move(vocabulary));
}

reflexes::ReflexConfig reflexes_in(const support::Path& plan, const diagnosis::Proposal& proposal) {
  support::allow_rewriting(plan);
  reflexes::ReflexConfig present{.plan = proposal.before};
  if (std::filesystem::exists(plan)) {
    present.read(plan);
  } else if (const auto lua = reflexes::lua_beside(plan); std::filesystem::exists(lua)) {
    present.lua = support::read_text(lua, support::largest_small_file);
  }
  static_cast<void>(reflexes::parse_plan(present.plan, plan.string()));
  return present;
}

}  // namespace

behaviors::Behavior remedied(const casebase::Snapshot& cases, const diagnosis::Remedy& remedy) {
  const auto* entry = cases.find(remedy.behavior);
  if (entry == nullptr)
    throw InputError(
        "the case base has no behavior {}; give the --casebase that the game was played with",
        remedy.behavior);
  auto fixed = apply(remedy, entry->behavior, cases.vocabulary);
  if (!fixed) {
    throw InputError(
        "{} has changed since that game, and the fix is made already or no longer fits; play "
        "again, or see 'jalad cases history'",
        remedy.behavior);
  }
  return std::move(*fixed);
}

diagnosis::Proposal as_named_in(const casebase::Store& store, const casebase::Snapshot& cases,
                                diagnosis::Proposal proposal) {
  const auto played = read_version(proposal.before, cases.vocabulary);
  if (!played) return proposal;
  proposal.remedy.behavior = present_name(store, cases, played->name, wording(*played));
  for (auto* text : {&proposal.before, &proposal.after})
    *text = fmt::format("behavior {}{}", proposal.remedy.behavior, casebase::nameless(*text));
  return proposal;
}

Mended mend(casebase::Store& store, const diagnosis::Proposal& proposal,
            const behaviors::Vocabulary& vocabulary, bool dry_run, const KeepList& keep) {
  Mended mended;
  store.transaction([&] {
    const auto cases = present_cases(store, vocabulary);
    const auto named = as_named_in(store, cases, proposal);
    const auto fixed = remedied(cases, named.remedy);
    keep.check(named.remedy, cases);
    auto [present, version] = *cases.find(fixed.name);
    present.episodes.clear();
    if (to_text(present) == named.after || made_in(store, named, cases))
      throw InputError("{} has this fix already", fixed.name);
    mended = {support::diff(to_text(present), to_text(fixed)),
              version + (dry_run ? 0 : store.put({{}, {fixed}}))};
  });
  return mended;
}

std::optional<int> made_in(const casebase::Store& store, const diagnosis::Proposal& proposal,
                           const casebase::Snapshot& cases) {
  const auto line = store.lineage(proposal.remedy.behavior);
  const auto played = read_version(proposal.before, cases.vocabulary);
  // The same fix may have led to the version that played, and be wanted once more.
  for (auto i = line.size() - 1; i > 0 && !(played && line[i].text == wording(*played)); --i) {
    if (leads(proposal.remedy, line[i - 1].text, line[i].text, cases.vocabulary))
      return line[i].number;
  }
  return std::nullopt;
}

Unmended unmend(casebase::Store& store, const diagnosis::Proposal& proposal,
                const std::vector<diagnosis::Proposal>& others, const game::Rules& rules,
                bool anyway) {
  const auto& name = proposal.remedy.behavior;
  Unmended result;
  store.transaction([&] {
    const auto cases = store.snapshot(behaviors::Vocabulary(rules));
    const auto& words = cases.vocabulary;
    const auto made = made_in(store, proposal, cases);
    if (!made) throw InputError("{} does not have this fix", name);
    const auto line = store.lineage(name);
    const auto undone = std::ranges::find(line, *made, &casebase::Version::number);
    std::vector steps{read_version(undone[-1].text, words).value()};
    for (auto later = undone + 1; later != line.end(); ++later) {
      if (later->text == later[-1].text) continue;  // Only its comments changed.
      const auto other = std::ranges::find_if(others, [&](const diagnosis::Proposal& one) {
        return one.remedy.behavior == name && leads(one.remedy, later[-1].text, later->text, words);
      });
      const auto again =
          other != others.end() ? apply(other->remedy, steps.back(), words) : std::nullopt;
      again ? steps.push_back(*again) : result.lost.push_back(later->number);
    }
    if (result.lost.empty() || anyway) {
      const auto comments = store.comments();
      store.go_back(name, undone[-1].number);
      for (auto& step : steps) {
        step.enabled = cases.find(name)->behavior.enabled;
        store.put({{}, {step}}, comments);
      }
    }
    result.version = store.lineage(name).back().number;
  });
  return result;
}

std::optional<std::string> fault_in_drive(const std::string& drive,
                                          const reflexes::ReflexConfig& config,
                                          const behaviors::Vocabulary& vocabulary) {
  bool ran_before = false;
  try {
    auto plan = reflexes::parse_plan(config.plan, "");
    if (plan.collection) static_cast<void>(reflexes::Program(config, vocabulary));
    ran_before = true;
    // Not with_drive(), which passes over a drive whose act is in use.
    auto& root = plan.collection ? *plan.collection : plan.collection.emplace();
    root.drives = {{reflexes::parse_drive(drive, "")}};
    static_cast<void>(
        reflexes::Program({true, config.cycles, to_text(plan), config.lua}, vocabulary, ""));
    return std::nullopt;
  } catch (const InputError& error) {
    if (!ran_before) return std::nullopt;
    const std::string all = error.what();
    const auto first = all.substr(0, all.find('\n'));
    return first.substr(first.find(' ') + 1);
  }
}

std::string add_drive(const support::Path& plan, const diagnosis::Proposal& proposal,
                      const behaviors::Vocabulary& vocabulary, bool dry_run) {
  const auto& fix = proposal.remedy.fix;
  if (const auto fault = fault_in_drive(fix.drive, reflexes_in(plan, proposal), vocabulary))
    throw InputError("{}: it would not run with the drive of {}: {}", plan.string(), fix.name,
                     *fault);
  return add_drive(plan, proposal, dry_run);
}

std::string add_drive(const support::Path& plan, const diagnosis::Proposal& proposal,
                      bool dry_run) {
  const auto present = reflexes_in(plan, proposal);
  const auto changed = present.with_drive(proposal.remedy.fix.drive);
  if (!changed) throw InputError("{} has this fix already", plan.string());
  if (!dry_run) {
    // Printing keeps the remarks but not the layout, so the file as it was is kept.
    auto backup = plan.string() + ".bak";
    for (int number = 2; std::filesystem::exists(backup); ++number)
      backup = fmt::format("{}.bak{}", plan.string(), number);
    if (std::filesystem::exists(plan)) support::write_file(backup, present.plan);
    support::write_file(plan, changed->plan);
  }
  return support::diff(present.wording(), changed->wording());
}

}  // namespace jalad::arena
