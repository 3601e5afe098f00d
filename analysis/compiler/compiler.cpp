#include "analysis/compiler/compiler.h"

#include <span>

#include "analysis/compiler/choice.h"
#include "analysis/compiler/rule_tables.h"
#include "analysis/compiler/translation.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/installation.h"

namespace jalad::compiler {
namespace {

/// The files of data/script. The last wires the others together.
constexpr std::array runtime_parts{"ground",    "survey",   "sensors", "requests", "ledger",
                                   "workforce", "marching", "guard",   "cutting",  "ferries",
                                   "waves",     "steps",    "turn"};

constexpr std::array always_left_out{
    "The engine chooses each building's site and builder, and each worker's mine or tree.",
    "Units fight as the engine has them, without the formations and focus of Jalad's squads.",
    "The plan is fixed as the game begins, without rehearsal, looking ahead or learning."};

constexpr std::string_view introduction = R"(--
-- To play against it, put this file in wc2/scripts/lists/mods in Wargus's user folder. Choose it
-- under Load Mod, and then as a computer player's AI Script. Load it again before you load a saved
-- game or a replay in which it plays. It plays both races, never cheats, and plays alike at every
-- difficulty.
--
-- The plan comes first, and you can change its numbers. A step begins once the steps named in its
-- `after` are done and its `cue` holds, and stops early when its `ends` holds. A goal runs the
-- steps within it until it is `met`, and a `when` is a reaction, which is raised whenever it
-- `holds`. The rest of the file is the same for every plan.
--
-- Left out:
)";

std::string runtime() {
  std::string text = "local parts = {}\n";
  for (const char* part : runtime_parts) {
    text +=
        fmt::format("\nfunction parts.{}(...)\n{}end\n", part,
                    support::read_text(support::bundled(fmt::format("data/script/{}.lua", part))));
  }
  return text + "\nparts.turn(parts, name, edition, plans, rules)\n";
}

}  // namespace

/// The engine writes the name into saved games and logs without escaping it, and `~` sets a color.
std::string menu_name(std::string_view text) {
  std::string name(text);
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\' || c == '~'; }, '_');
  return name;
}

Script compile(const casebase::Snapshot& cases, const Request& request) {
  if (menu_name(request.name) != request.name) {
    throw support::InputError(
        R"(Wargus cannot take an AI's name with ", \, ~ or a line break; try {})",
        menu_name(request.name));
  }
  const auto plans = choose_plans(cases, request.plan);
  Script script{.plan = plans[0].behavior->name};
  for (const auto& plan : std::span(plans).subspan(1)) {
    (plan.across.empty() ? script.rich_plan : script.crossing_plan) = plan.behavior->name;
    script.rich_from = std::max(script.rich_from, plan.least_gold);
  }
  script.name = request.name.empty() ? menu_name("Jalad " + script.plan) : request.name;
  script.left_out.assign(always_left_out.begin(), always_left_out.end());
  std::string tables;
  for (const auto& plan : plans)
    tables += translate(cases, plan, script.left_out).text("  ") + ",\n";

  script.text = comment(fmt::format("{}: an AI for Wargus, which Jalad {} compiled from {}.",
                                    script.name, support::version(), script.plans()));
  script.text += introduction;
  for (const auto& sentence : script.left_out) script.text += comment("* " + sentence);
  script.text +=
      fmt::format(R"(
local name = {}

-- A game is played by the last plan whose `least_gold` it begins with. A plan with `across` is
-- only for maps where no land leads to an enemy, and where such units can be had.
local plans = {{
{}}}

-- A game that was saved with another edition starts the plan anew.
local edition = {}

{}
{})",
                  literal(script.name), tables, literal(support::Hash().add(tables).hex()),
                  rule_tables(cases.vocabulary.rules(), request), runtime());
  return script;
}

std::string Script::plans() const {
  auto words = plan;
  if (!rich_plan.empty())
    words += fmt::format(", or with {} gold or more at the start, {}", rich_from, rich_plan);
  if (!crossing_plan.empty()) words += ", or where no land leads to an enemy, " + crossing_plan;
  return words;
}

}  // namespace jalad::compiler
