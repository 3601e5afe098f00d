#include "analysis/diagnosis/diagnosis.h"
#include "arena/repair/mending.h"
#include "ide/route_parts.h"
#include "ide/text_files.h"

namespace jalad::ide {
namespace {

using diagnosis::Catalog;
using support::InputError;

std::string stored_patterns(const Studio& studio) {
  const auto file = studio.workspace.path(patterns_file);
  return std::filesystem::exists(file) ? support::read_text(file, support::largest_small_file) : "";
}

Catalog catalog_of(const std::string& text, const behaviors::Vocabulary& words) {
  auto catalog = Catalog::load(words);
  catalog.read(text, patterns_file, words, diagnosis::Unfit::left_out);
  return catalog;
}

bool fits_some_case_base(const Studio& studio, const std::string& text,
                         const diagnosis::LeftOutFix& fix) {
  return std::ranges::any_of(studio.workspace.files(is_case_base), [&](const std::string& name) {
    try {
      return std::ranges::count(catalog_of(text, studio.vocabulary(name)).left_out, fix.name,
                                &diagnosis::LeftOutFix::name) == 0;
    } catch (const InputError&) {
      return false;
    }
  });
}

/// Throws InputError also for a fix that suits no case base, and for a drive that would not run.
Catalog checked_catalog(const Studio& studio, const std::string& text,
                        const behaviors::Vocabulary& words) {
  auto catalog = catalog_of(text, words);
  for (const auto& fix : catalog.left_out) {
    if (!fits_some_case_base(studio, text, fix)) throw InputError("{}", fix.error);
  }
  for (const auto& fix : std::span(catalog.fixes).subspan(catalog.bundled_fixes)) {
    const auto fault = fix.drive.empty()
                           ? std::nullopt
                           : arena::fault_in_drive(fix.drive, studio.reflex_config(), words);
    if (!fault) continue;
    const auto before = text.substr(0, text.find(fix.drive));
    throw InputError("{}:{}:{}: {}", patterns_file, std::ranges::count(before, '\n') + 1,
                     before.size() - before.rfind('\n'), *fault);
  }
  return catalog;
}

std::string fate_of(const diagnosis::Fix& fix, const std::vector<diagnosis::Finding>& findings) {
  std::optional<std::string> reason;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    for (const auto& withheld : findings[i].withheld) {
      if (withheld.name == fix.name && !reason) reason = withheld.reason;
    }
    for (const auto& proposal : findings[i].fixes) {
      if (proposal.remedy.fix.name == fix.name) return fmt::format("offered for finding {}", i + 1);
    }
  }
  return "not offered: " + reason.value_or("no finding of this game has its pattern");
}

Json open_patterns(Studio& studio, const Request& /*request*/) {
  const auto text = stored_patterns(studio);
  return Json::object({{"text", text},
                       {"revision", revision_of(text)},
                       {"bundled", Catalog::load(studio.vocabulary("")).text}});
}

Json try_patterns(Studio& studio, const Request& request) {
  const auto game = request.has("trace") ? studio.recording(request.text("trace")) : nullptr;
  const auto words = studio.vocabulary(request.get<std::string>("casebase", ""), game.get());
  Catalog catalog;
  try {
    catalog = checked_catalog(studio, request.text("text"), words);
  } catch (const InputError& error) {
    return Json::object({{"problem", problem(error, patterns_file)}, {"matches", Json::Array()}});
  }
  diagnosis::Detector detector(catalog, words);
  if (game) game->replay(detector);
  const auto occurrences =
      game ? detector.occurrences() : std::vector<diagnosis::Timeline>(catalog.patterns.size());
  Json::Array matches;
  for (auto i = catalog.bundled_patterns; i < catalog.patterns.size(); ++i)
    matches.push_back(Json::object({{"pattern", catalog.patterns[i].name},
                                    {"description", catalog.patterns[i].description},
                                    {"times", occurrences[i].size()},
                                    {"spans", spans_json(occurrences[i])}}));
  Json::Array fates;
  if (game && catalog.fixes.size() > catalog.bundled_fixes) {
    const auto findings = diagnosis::diagnose(detector).findings;
    for (const auto& fix : std::span(catalog.fixes).subspan(catalog.bundled_fixes))
      fates.push_back(Json::object({{"name", fix.name}, {"fate", fate_of(fix, findings)}}));
  }
  for (const auto& fix : catalog.left_out)
    fates.push_back(Json::object(
        {{"name", fix.name}, {"fate", "left out here, as it uses another case base's goal"}}));
  return Json::object({{"matches", std::move(matches)}, {"fixes", std::move(fates)}});
}

Json save_patterns(Studio& studio, const Request& request) {
  const auto game = request.has("trace") ? studio.recording(request.text("trace")) : nullptr;
  checked_catalog(studio, request.text("text"),
                  studio.vocabulary(request.get<std::string>("casebase", ""), game.get()));
  const std::scoped_lock lock(studio.editing);
  return save_text(studio, patterns_file, stored_patterns(studio), request);
}

}  // namespace

Routes pattern_routes() {
  return {{"patterns/open", open_patterns},
          {"patterns/try", try_patterns},
          {"patterns/save", save_patterns}};
}

}  // namespace jalad::ide
