#include "analysis/diagnosis/report.h"
#include "arena/repair/mending.h"
#include "arena/repair/what_if.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "ide/routes.h"
#include "ide/text_files.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::to_json;

Json spans_json(const diagnosis::Timeline& timeline) {
  Json::Array spans;
  for (const auto& span : diagnosis::joined(timeline))
    spans.emplace_back(Json::Array{span.from.count(), span.to.count()});
  return spans;
}

/// A game that a detector has seen, with the words of the request's case base.
struct Examination {
  Examination(Studio& studio, const Request& request)
      : game(studio.recording(request.text("trace"))),
        words(studio.vocabulary(request.get<std::string>("casebase", ""), game.get())),
        catalog(studio.catalog(words)),
        detector(catalog, words) {
    game->replay(detector);
    findings = diagnosis::diagnose(detector).findings;
  }

  /// Numbers can shift when the patterns are edited, so the request names the pattern too.
  [[nodiscard]] const diagnosis::Finding& finding(const Request& request) const {
    const int number = request.number("finding", 1, largest_number);
    if (number > std::ssize(findings) || findings[number - 1].pattern != request.text("pattern"))
      throw Conflict("the findings have changed; open them again");
    return findings[number - 1];
  }

  std::shared_ptr<const Recording> game;
  behaviors::Vocabulary words;
  diagnosis::Catalog catalog;
  diagnosis::Detector detector;
  std::vector<diagnosis::Finding> findings;
};

/// "applied" if the behavior's last change was this fix, "ready" if it can be made, else "unfit".
const char* state_of(const diagnosis::Proposal& proposal, const casebase::Store& store,
                     const casebase::Snapshot& cases) {
  const auto* entry = cases.find(proposal.remedy.behavior);
  if (entry == nullptr) return "unfit";
  const auto versions = store.versions_since_learned(entry->behavior.name);
  if (versions.size() > 1) {
    auto words = cases.vocabulary;
    const auto earlier =
        behaviors::parse_library(versions[versions.size() - 2], entry->behavior.name, words);
    const auto fixed = apply(proposal.remedy, earlier.behaviors.at(0), words);
    if (fixed && wording(*fixed) == versions.back()) return "applied";
  }
  return apply(proposal.remedy, entry->behavior, cases.vocabulary) ? "ready" : "unfit";
}

/// For a fix that adds a drive.
const char* state_of(const diagnosis::Proposal& proposal, const Studio& studio) {
  if (!std::filesystem::exists(studio.workspace.path(reflexes_file))) return "ready";
  try {
    return studio.reflex_config().with_drive(proposal.remedy.fix.drive) ? "ready" : "applied";
  } catch (const InputError&) {
    return "unfit";
  }
}

Json diagnose(Studio& studio, const Request& request) {
  const Examination exam(studio, request);
  std::optional<casebase::Store> store;
  std::optional<casebase::Snapshot> cases;
  if (const auto name = request.get<std::string>("casebase", ""); !name.empty())
    cases = store.emplace(studio.store(name)).snapshot(exam.words);

  const auto occurrences = exam.detector.occurrences();
  Json::Array findings;
  for (const auto& finding : exam.findings) {
    const auto& patterns = exam.catalog.patterns;
    auto spans = occurrences.at(
        std::find_if(patterns.begin(), patterns.end(),
                     [&](const auto& pattern) { return pattern.name == finding.pattern; }) -
        patterns.begin());
    std::erase_if(
        spans, [&](const auto& span) { return span.from < finding.from || span.to > finding.to; });
    Json::Array fixes;
    for (const auto& proposal : finding.fixes)
      fixes.push_back(fix_json(proposal, static_cast<int>(fixes.size()) + 1)
                          .set("drive", !proposal.remedy.fix.drive.empty())
                          .set("state", !proposal.remedy.fix.drive.empty()
                                            ? state_of(proposal, studio)
                                        : store ? state_of(proposal, *store, *cases)
                                                : "unfit"));
    findings.push_back(finding_json(finding, static_cast<int>(findings.size()) + 1)
                           .set("fixes", std::move(fixes))
                           .set("spans", spans_json(spans)));
  }
  return Json::object({{"findings", std::move(findings)}});
}

Json apply_fix(Studio& studio, const Request& request) {
  const Examination exam(studio, request);
  const auto& fixes = exam.finding(request).fixes;
  const auto& proposal = fixes[request.number("fix", 1, static_cast<int>(fixes.size())) - 1];
  if (!proposal.remedy.fix.drive.empty()) {
    const std::scoped_lock lock(studio.editing);
    static_cast<void>(studio.workspace.path(std::string(reflexes_file) + ".bak"));
    arena::add_drive(studio.workspace.path(reflexes_file), proposal);
    return Json::object();
  }
  auto store = studio.store(request.text("casebase"));
  const arena::KeepList keep(request.get<std::vector<std::string>>("keep", {}),
                             store.snapshot(exam.words));
  return Json::object({{"version", arena::mend(store, proposal, exam.words, false, keep).version}});
}

Json what_if(Studio& studio, const Request& request) {
  constexpr int most_seeds = 1000;
  const Examination exam(studio, request);
  const auto& finding = exam.finding(request);
  if (finding.fixes.empty()) throw InputError("this finding has no fix to try");
  const auto trace = request.text("trace");
  arena::Supposition supposition{.game = studio.played(trace, request.text("casebase")),
                                 .from = finding.from - arena::head_start,
                                 .seeds = request.number("seeds", 1, most_seeds, 8),
                                 .jobs = studio.threads};
  for (const auto& proposal : finding.fixes) supposition.remedies.push_back(proposal.remedy);
  const auto about = Json::object({{"kind", "what-if"},
                                   {"title", "What if: " + finding.description},
                                   {"trace", trace},
                                   {"pattern", finding.pattern},
                                   {"finding_from", finding.from.count()},
                                   {"done", 0},
                                   {"total", (finding.fixes.size() + 1) * supposition.seeds}});
  const auto work = [&studio, supposition, fixes = finding.fixes](const Jobs::Handle& job) mutable {
    auto venue = studio.venue;
    venue.stop = job.stop;
    supposition.on_progress = [&](int done, int /*total*/) {
      job.report(Json::object({{"done", done}}));
    };
    job.report(arena::what_if(supposition, studio.rules, venue).json(fixes));
  };
  return Json::object({{"job", studio.jobs.start(about, work)}});
}

std::string stored_patterns(const Studio& studio) {
  const auto file = studio.workspace.path(patterns_file);
  return std::filesystem::exists(file) ? support::read_text(file, support::largest_small_file) : "";
}

Json open_patterns(Studio& studio, const Request& /*request*/) {
  const auto text = stored_patterns(studio);
  return Json::object({{"text", text},
                       {"revision", revision_of(text)},
                       {"bundled", diagnosis::Catalog::load(studio.vocabulary("")).text}});
}

Json try_patterns(Studio& studio, const Request& request) {
  const auto game = request.has("trace") ? studio.recording(request.text("trace")) : nullptr;
  const auto words = studio.vocabulary(request.get<std::string>("casebase", ""), game.get());
  auto catalog = diagnosis::Catalog::load(words);
  const auto bundled = catalog.patterns.size();
  const auto text = request.text("text");
  try {
    catalog.read(text, patterns_file, words);
  } catch (const InputError& error) {
    return Json::object({{"problem", problem(error, patterns_file)}, {"matches", Json::Array()}});
  }
  diagnosis::Detector detector(catalog, words);
  if (game) game->replay(detector);
  const auto occurrences =
      game ? detector.occurrences() : std::vector<diagnosis::Timeline>(catalog.patterns.size());
  Json::Array matches;
  for (auto i = bundled; i < catalog.patterns.size(); ++i)
    matches.push_back(Json::object({{"pattern", catalog.patterns[i].name},
                                    {"description", catalog.patterns[i].description},
                                    {"times", occurrences[i].size()},
                                    {"spans", spans_json(occurrences[i])}}));
  return Json::object({{"matches", std::move(matches)}});
}

Json save_patterns(Studio& studio, const Request& request) {
  const auto text = request.text("text");
  const auto words = studio.vocabulary(request.get<std::string>("casebase", ""));
  diagnosis::Catalog::load(words).read(text, patterns_file, words);
  const std::scoped_lock lock(studio.editing);
  return save_text(studio, patterns_file, stored_patterns(studio), request);
}

}  // namespace

Routes failure_routes() {
  return {{"diagnosis", diagnose},        {"fixes/apply", apply_fix},
          {"fixes/what-if", what_if},     {"patterns/open", open_patterns},
          {"patterns/try", try_patterns}, {"patterns/save", save_patterns}};
}

}  // namespace jalad::ide
