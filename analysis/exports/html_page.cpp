#include "analysis/exports/html_page.h"

#include "analysis/exports/series.h"
#include "support/fields.h"
#include "support/installation.h"

namespace jalad::exports {
namespace {

std::string built_part(const char* name) {
  const auto file = support::bundled("ide/web/dist") / name;
  if (!std::filesystem::exists(file)) {
    throw support::InputError(
        "{} is missing; an HTML report needs the IDE's pages, which './dev build' makes with npm",
        file.string());
  }
  return support::read_text(file);
}

/// JSON has `<` only in strings, and without it nothing can end a script or begin a comment.
std::string for_a_script(const support::Json& json) {
  std::string text;
  for (const char letter : json.dump()) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

/// The roles, and the types that the figures name.
game::RulesData rules_for(const std::string& figures, const game::Rules& rules) {
  game::RulesData data{.roles = rules.data().roles};
  for (const auto& type : rules.data().types) {
    if (figures.find(support::Json(type.name).dump()) != std::string::npos)
      data.types.push_back(type);
  }
  return data;
}

}  // namespace

HtmlPage::HtmlPage() : script_(built_part("report.js")), styles_(built_part("report.css")) {}

std::string HtmlPage::of(support::Json figures, const std::string& name,
                         const game::Rules& rules) const {
  const auto named = rules_for(figures.dump(), rules);
  figures.set("name", name)
      .set("version", std::string(support::version()))
      .set("period", series_period.count())
      .set("rules", support::to_json(named).set("types", support::to_json(named.types)));
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>A report by Jalad</title>
<style>{}</style>
</head>
<body>
<noscript>This report is drawn by a script that it holds. Open it in a browser that runs JavaScript.</noscript>
<script id="figures" type="application/json">{}</script>
<script>{}</script>
</body>
</html>
)",
                     styles_, for_a_script(figures), script_);
}

}  // namespace jalad::exports
