#include "analysis/diagnosis/diagnosis.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/diagnosis/account.h"
#include "analysis/diagnosis/causes.h"
#include "analysis/diagnosis/futility.h"
#include "analysis/diagnosis/gist.h"
#include "behaviors/print.h"
#include "planexec/reflexes/config.h"
#include "support/fields.h"

namespace jalad::diagnosis {
namespace {

/// Once the player has been past its zenith for this long, what goes wrong is mostly the defeat
/// itself.
constexpr game::Cycle decline = std::chrono::seconds(30);
constexpr double aftermath_factor = 0.05;
/// Each further occurrence adds this share of the first's weight, up to as much again.
constexpr double repeat_factor = 0.25;
/// Of one pattern's lacks, only so many are traced back. The rest join the last one's finding.
constexpr int most_traced = 30;
constexpr double least_share_to_fix = 0.05;
/// A holdup that passes, or ends in a loss, counts in full once it has taken this share of the
/// game.
constexpr double long_holdup = 0.5;
/// A holdup is part of a defeat if it begins with less than this share of the greatest worth left.
constexpr double beaten = 0.5;
/// To explain how a game ended, a finding must weigh this much and last into this share of it.
constexpr double least_explaining = 1;
constexpr double last_part = 1.0 / 3;

double rounded(double value) { return std::round(value * 1000) / 1000; }

/// Adds up the shares of the suspects that are the same, each keeping its strongest evidence.
std::vector<Suspect> ranked(std::vector<Suspect> suspects, bool by_step) {
  const auto stronger = [](const Suspect& a, const Suspect& b) { return a.share > b.share; };
  std::stable_sort(suspects.begin(), suspects.end(), stronger);
  std::vector<Suspect> sums;
  for (auto& suspect : suspects) {
    const auto same = std::find_if(sums.begin(), sums.end(), [&](const Suspect& other) {
      return other.behavior == suspect.behavior &&
             (!by_step || (other.step == suspect.step && other.condition == suspect.condition));
    });
    if (same != sums.end()) {
      same->share += suspect.share;
    } else {
      sums.push_back(std::move(suspect));
    }
  }
  std::stable_sort(sums.begin(), sums.end(), stronger);
  return sums;
}

/// Whether a pattern is about how the game ended, and not about what went wrong before.
bool at_ending(const Expression& when) {
  using Kind = Expression::Kind;
  if (when.kind == Kind::event) return when.event == EventKind::ended;
  return (when.kind == Kind::both || when.kind == Kind::either) &&
         std::any_of(when.parts.begin(), when.parts.end(), at_ending);
}

class Diagnostician {
 public:
  explicit Diagnostician(const Detector& detector)
      : detector_(detector),
        trace_(detector.trace()),
        blamer_(trace_, detector.vocabulary()),
        futile_(detector) {}

  /// Their suspects are still by step.
  std::vector<Finding> findings(const Pattern& pattern, const Timeline& spans) {
    std::vector<Finding> found;
    std::map<std::string, std::size_t> by_suspect;
    std::size_t place = 0;
    int traced = 0;
    if (at_ending(pattern.when))
      return spans.empty() ? found : std::vector{of_ending(pattern, spans.back())};
    for (const auto& span : spans) {
      if (!pattern.lacking || ++traced <= most_traced) {
        auto suspects = blamer_.blame(pattern, span);
        const auto chief = suspects.empty() ? "" : ranked(suspects, false)[0].behavior;
        place = by_suspect.try_emplace(chief, found.size()).first->second;
        if (place == found.size())
          found.push_back({.pattern = pattern.name,
                           .description = pattern.description,
                           .from = span.from,
                           .blamed = ranked(std::move(suspects), true),
                           .account = span.holdup != nullptr ? account_of(*span.holdup) : ""});
      }
      auto& finding = found[place];
      finding.to = std::max(finding.to, span.to);
      const double factor = ++finding.times == 1                     ? 1
                            : finding.times <= 1 + 1 / repeat_factor ? repeat_factor
                                                                     : 0;
      finding.weight = rounded(finding.weight + pattern.weight * factor * bearing(span));
    }
    return found;
  }

  /// Offers each fix for the finding's pattern, or notes why not.
  void propose(Finding& finding) {
    const auto& catalog = detector_.catalog();
    Obstacles obstacles;
    propose_edits(finding, obstacles);
    propose_drives(finding, obstacles);
    for (std::size_t i = 0; i < catalog.fixes.size(); ++i) {
      const auto& fix = catalog.fixes[i];
      const auto is_it = [&](const Proposal& one) { return one.remedy.fix.name == fix.name; };
      if (!game::contains(fix.patterns, finding.pattern) ||
          std::ranges::any_of(finding.fixes, is_it))
        continue;
      obstacles.emplace(fix.name, "no behavior is to blame");
      finding.withheld.push_back(
          {fix.name, fix.description, obstacles[fix.name], i >= catalog.bundled_fixes});
    }
  }

 private:
  /// By a fix's name, the first thing that kept it from being offered.
  using Obstacles = std::map<std::string, std::string>;

  void propose_edits(Finding& finding, Obstacles& obstacles) {
    std::map<std::string, std::string> offered;  // The descriptions, by the gist of the result.
    for (const auto& suspect : finding.blamed) {
      if (suspect.share < least_share_to_fix && &suspect != finding.blamed.data()) break;
      const auto& all = trace_.tree.behaviors();
      const auto used = std::find_if(all.begin(), all.end(), [&](const auto& one) {
        return one.name == suspect.behavior && one.version == suspect.version;
      });
      const auto& behavior = trace_.behaviors.at(used - all.begin());
      for (const auto& fix : detector_.catalog().fixes) {
        if (!game::contains(fix.patterns, finding.pattern) || !fix.drive.empty()) continue;
        Remedy remedy{fix, detector_.measure(fix), suspect.behavior, suspect.step,
                      suspect.condition};
        const auto [fixed, obstacle] = attempt(remedy, behavior, detector_.vocabulary());
        if (!fixed) {
          obstacles.emplace(fix.name, obstacle);
        } else if (const char* futile = futile_(remedy, behavior, *fixed, finding.from)) {
          obstacles.emplace(fix.name, futile);
        } else if (const auto [same, fresh] = offered.emplace(gist(*fixed), fix.description);
                   !fresh) {
          obstacles.emplace(fix.name, fmt::format("it does the same as \"{}\"", same->second));
        } else {
          finding.fixes.push_back(
              {std::move(remedy), suspect.share, to_text(behavior), to_text(*fixed)});
        }
      }
    }
  }

  /// Only the agent has reflexes, and only its trace has a configuration.
  void propose_drives(Finding& finding, Obstacles& obstacles) const {
    const auto& config = trace_.header.config;
    const auto* given = config ? config->find("reflexes") : nullptr;
    for (const auto& fix : detector_.catalog().fixes) {
      if (fix.drive.empty() || !game::contains(fix.patterns, finding.pattern)) continue;
      obstacles[fix.name] = given == nullptr ? "the player has no reflexes"
                                             : "the reflexes that played had its act already";
      if (given == nullptr) continue;
      const auto played = support::from_json<reflexes::ReflexConfig>(*given);
      if (const auto changed = played.with_drive(fix.drive))
        finding.fixes.push_back(
            {{.fix = fix, .behavior = reflexes_name}, 0, played.wording(), changed->wording()});
    }
  }

  /// Only what it says was lacking is anyone's fault.
  Finding of_ending(const Pattern& pattern, const Span& span) {
    const auto moment = std::max(trace_.start, telling_moment(trace_) - game::Cycle(1));
    return {.pattern = pattern.name,
            .description = pattern.description,
            .from = span.from,
            .to = span.to,
            .times = 1,
            .weight = static_cast<double>(pattern.weight),
            .blamed = pattern.lacking ? ranked(blamer_.blame(pattern, {moment, moment}), true)
                                      : std::vector<Suspect>(),
            .account = account_of(trace_)};
  }

  /// How much an occurrence has to do with the result, up to 1.
  [[nodiscard]] double bearing(const Span& span) const {
    const bool late = span.from > trace_.zenith + decline;
    if (span.holdup == nullptr) return late ? aftermath_factor : 1;
    // An army that is held up wastes away, so being past the zenith is not yet a defeat.
    const auto* then = trace_.standing_at(span.from);
    const auto* best = trace_.standing_at(trace_.zenith);
    const bool lost = trace_.ending && trace_.ending->result == game::Result::loss;
    if (late && (lost || (then != nullptr && best != nullptr &&
                          then->own.worth < beaten * best->own.worth)))
      return aftermath_factor;
    if (span.to >= trace_.end && !lost) return 1;
    return std::min(1.0, (span.to - span.from) / (long_holdup * (trace_.end - trace_.start)));
  }

  const Detector& detector_;
  const AbstractTrace& trace_;
  Blamer blamer_;
  Futility futile_;
};

void normalize(std::vector<Suspect>& suspects) {
  double sum = 0;
  for (const auto& suspect : suspects) sum += suspect.share;
  for (auto& suspect : suspects) suspect.share = rounded(sum > 0 ? suspect.share / sum : 0);
}

}  // namespace

Diagnosis diagnose(const Detector& detector) {
  Diagnostician diagnostician(detector);
  Diagnosis diagnosis;
  const auto& patterns = detector.catalog().patterns;
  const auto occurrences = detector.occurrences();
  auto& findings = diagnosis.findings;
  const auto& game = detector.trace();
  const bool lost = game.ending && game.ending->result == game::Result::loss;
  // Any weakness can lose a game, but a draw is explained only by what kept the player from
  // winning.
  const auto explains_end = [&](const Finding& finding) {
    return finding.weight >= least_explaining && (lost || !finding.account.empty()) &&
           game.end - finding.to <= last_part * (game.end - game.start);
  };
  for (const bool fallback : {false, true}) {
    if (fallback && std::any_of(findings.begin(), findings.end(), explains_end)) break;
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      if (patterns[i].weight == 0 || patterns[i].fallback != fallback) continue;
      for (auto& finding : diagnostician.findings(patterns[i], occurrences[i])) {
        diagnostician.propose(finding);
        finding.blamed = ranked(std::move(finding.blamed), false);
        findings.push_back(std::move(finding));
      }
    }
  }
  const auto counts = put_causes_first(findings, detector.catalog());
  double all_blame = 0;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    for (const auto& suspect : findings[i].blamed) {
      diagnosis.blamed.emplace_back(suspect).share *= counts[i];
      findings[i].stake += diagnosis.blamed.back().share;
    }
    all_blame += findings[i].stake;
    normalize(findings[i].blamed);
    findings[i].weight = rounded(findings[i].weight);
  }
  for (auto& finding : findings) finding.stake = all_blame > 0 ? finding.stake / all_blame : 0;
  diagnosis.summary = account_of(game);
  diagnosis.blamed = ranked(std::move(diagnosis.blamed), false);
  normalize(diagnosis.blamed);
  return diagnosis;
}

void Census::add(const Diagnosis& diagnosis, bool won) {
  ++(won ? wins : losses);
  std::set<std::string> seen;
  for (const auto& finding : diagnosis.findings) {
    auto& count = counts.try_emplace(finding.pattern, Prevalence{finding.pattern}).first->second;
    if (seen.insert(finding.pattern).second) ++(won ? count.in_wins : count.in_losses);
  }
}

std::vector<Prevalence> Census::ranking() const {
  std::vector<Prevalence> all;
  for (const auto& [name, count] : counts) {
    all.emplace_back(count).excess = rounded(1.0 * count.in_losses / std::max(1, losses) -
                                             1.0 * count.in_wins / std::max(1, wins));
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const auto& a, const auto& b) { return a.excess > b.excess; });
  return all;
}

}  // namespace jalad::diagnosis
