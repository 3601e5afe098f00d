#include "analysis/diagnosis/report.h"
#include "arena/repair/mending.h"
#include "arena/repair/what_if.h"
#include "ide/route_parts.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::to_json;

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

  /// Likewise, the request can give the fix's `diff`.
  [[nodiscard]] const diagnosis::Proposal& proposal(const Request& request) const {
    const auto& fixes = finding(request).fixes;
    const auto& found = fixes[request.number("fix", 1, static_cast<int>(fixes.size())) - 1];
    if (request.get("diff", diff_of(found)) != diff_of(found))
      throw Conflict("the fixes have changed; open them again");
    return found;
  }

  std::shared_ptr<const Recording> game;
  behaviors::Vocabulary words;
  diagnosis::Catalog catalog;
  diagnosis::Detector detector;
  std::vector<diagnosis::Finding> findings;
};

/// Whether a fix is "ready" to be made, "applied", or "unfit".
struct FixState {
  std::string state;
  std::optional<std::string> obstacle;  ///< Why it can be neither made nor undone.
  std::optional<int> version;           ///< The behavior's present one.
  std::optional<int> made_in;

  void fields(auto&& visit) {
    visit("state", state);
    visit("obstacle", obstacle);
    visit("version", version);
    visit("made_in", made_in);
  }
};

FixState state_of(const diagnosis::Proposal& given, const casebase::Store& store,
                  const casebase::Snapshot& cases) {
  const auto proposal = arena::as_named_in(store, cases, given);
  const auto* entry = cases.find(proposal.remedy.behavior);
  if (entry == nullptr) return {"unfit", "the chosen case base has no " + proposal.remedy.behavior};
  if (const auto made = arena::made_in(store, proposal, cases))
    return {"applied", {}, entry->version, made};
  const auto [fixed, obstacle] = attempt(proposal.remedy, entry->behavior, cases.vocabulary);
  return fixed ? FixState{"ready", {}, entry->version} : FixState{"unfit", obstacle};
}

/// For a fix that adds a drive.
FixState state_of(const diagnosis::Proposal& proposal, const Studio& studio) {
  const auto& drive = proposal.remedy.fix.drive;
  auto config = studio.reflex_config();
  if (!std::filesystem::exists(studio.workspace.path(reflexes_file))) config.plan = proposal.before;
  try {
    if (config.without_drive(drive)) return {"applied"};
    if (!config.with_drive(drive)) return {"applied", "the reflexes use its act in their own way"};
    const auto fault = arena::fault_in_drive(drive, config, behaviors::Vocabulary(studio.rules));
    return {fault ? "unfit" : "ready", fault};
  } catch (const InputError&) {
    return {"unfit", "the workspace's reflexes have an error"};
  }
}

Json diagnose(Studio& studio, const Request& request) {
  const Examination exam(studio, request);
  std::optional<casebase::Store> store;
  std::optional<casebase::Snapshot> cases;
  if (const auto name = request.get<std::string>("casebase", ""); !name.empty())
    cases = store.emplace(studio.store(name)).snapshot(behaviors::Vocabulary(studio.rules));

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
    for (const auto& proposal : finding.fixes) {
      const bool drive = !proposal.remedy.fix.drive.empty();
      const auto state = to_json(drive   ? state_of(proposal, studio)
                                 : store ? state_of(proposal, *store, *cases)
                                         : FixState{"unfit", "no case base is chosen"});
      fixes.push_back(fix_json(proposal, static_cast<int>(fixes.size()) + 1).set("drive", drive));
      for (const auto& [key, value] : state.members()) fixes.back().set(key, value);
    }
    findings.push_back(finding_json(finding, static_cast<int>(findings.size()) + 1)
                           .set("fixes", std::move(fixes))
                           .set("spans", spans_json(spans)));
  }
  Json::Array left_out;
  for (const auto& [name, error] : exam.catalog.left_out)
    left_out.push_back(
        Json::object({{"name", name}, {"error", studio.workspace.shortened(error)}}));
  return Json::object({{"findings", std::move(findings)},
                       {"left_out", std::move(left_out)},
                       {"game", exam.game->identity(studio.rules)}});
}

Json apply_fix(Studio& studio, const Request& request) {
  const Examination exam(studio, request);
  const auto& proposal = exam.proposal(request);
  if (!proposal.remedy.fix.drive.empty()) {
    const std::scoped_lock lock(studio.editing);
    static_cast<void>(studio.workspace.path(std::string(reflexes_file) + ".bak"));
    arena::add_drive(studio.workspace.path(reflexes_file), proposal, exam.words);
    return Json::object();
  }
  auto store = studio.store(request.text("casebase"));
  int version = 0;
  store.transaction([&] {
    const auto cases = store.snapshot(behaviors::Vocabulary(studio.rules));
    const auto name = arena::as_named_in(store, cases, proposal).remedy.behavior;
    if (cases.find(name) != nullptr) require_version(store, name, request);
    const arena::KeepList keep(request.get<std::vector<std::string>>("keep", {}), cases);
    version = arena::mend(store, proposal, cases.vocabulary, false, keep).version;
  });
  return Json::object({{"version", version}});
}

/// If later versions would be `lost`, it changes nothing unless it is to do so `anyway`.
Json undo_fix(Studio& studio, const Request& request) {
  const Examination exam(studio, request);
  const auto& proposal = exam.proposal(request);
  if (!proposal.remedy.fix.drive.empty()) {
    const std::scoped_lock lock(studio.editing);
    const auto changed = studio.reflex_config().without_drive(proposal.remedy.fix.drive);
    if (!changed) throw Conflict("the reflexes do not have this drive any more");
    support::write_file(studio.workspace.path(reflexes_file), changed->plan);
    return Json::object({{"lost", Json::Array()}});
  }
  auto store = studio.store(request.text("casebase"));
  arena::Unmended undone;
  store.transaction([&] {
    const auto cases = store.snapshot(behaviors::Vocabulary(studio.rules));
    std::vector<diagnosis::Proposal> others;
    for (const auto& finding : exam.findings) {
      for (const auto& fix : finding.fixes) others.push_back(arena::as_named_in(store, cases, fix));
    }
    const auto named = arena::as_named_in(store, cases, proposal);
    require_version(store, named.remedy.behavior, request);
    undone = arena::unmend(store, named, others, studio.rules, request.get("anyway", false));
  });
  return Json::object({{"version", undone.version}, {"lost", to_json(undone.lost)}});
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
                                   {"game", exam.game->identity(studio.rules)},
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

}  // namespace

Json spans_json(const diagnosis::Timeline& timeline) {
  Json::Array spans;
  for (const auto& span : diagnosis::joined(timeline))
    spans.emplace_back(Json::Array{span.from.count(), span.to.count()});
  return spans;
}

Routes failure_routes() {
  return merged({pattern_routes(),
                 {{"diagnosis", diagnose},
                  {"fixes/apply", apply_fix},
                  {"fixes/undo", undo_fix},
                  {"fixes/what-if", what_if}}});
}

}  // namespace jalad::ide
