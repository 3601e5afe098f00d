#include "arena/training/training_report.h"

#include <numeric>

#include "support/counted.h"
#include "support/fields.h"

namespace jalad::training {
namespace {

using support::Json;

double rate_of(const Bouts& bouts) {
  return wins_in(bouts) / std::max(1.0, static_cast<double>(bouts.size()));
}

Json json_of(const Comparison& comparison) {
  return Json::object({{"games", comparison.before.size()},
                       {"before", wins_in(comparison.before)},
                       {"after", wins_in(comparison.after)},
                       {"score_before", mean_score(comparison.before)},
                       {"score_after", mean_score(comparison.after)},
                       {"passed", comparison.passed}});
}

std::string text_of(const Comparison& comparison) {
  const auto& [before, after, passed] = comparison;
  return fmt::format(
      "it won {} of {} before ({:.0f}%) and {} after ({:.0f}%), and its mean score went from "
      "{:.2f} to {:.2f}.\n",
      wins_in(before), before.size(), 100 * rate_of(before), wins_in(after), 100 * rate_of(after),
      mean_score(before), mean_score(after));
}

/// A plot in one line of text.
std::string sparkline(const std::vector<double>& scores) {
  constexpr std::array bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const auto width = std::min<std::size_t>(scores.size(), 32);
  std::string line;
  for (std::size_t i = 1; i <= width; ++i)
    line += bars.at(
        std::min(bars.size() - 1,
                 static_cast<std::size_t>(scores[i * scores.size() / width - 1] * bars.size())));
  return line;
}

}  // namespace

std::vector<double> smoothed(const std::vector<double>& scores) {
  const long window = std::clamp<long>(std::ssize(scores) / 10, 3, 50);
  std::vector<double> means;
  for (long end = 1; end <= std::ssize(scores); ++end) {
    const long begin = std::max(0L, end - window);
    means.push_back(std::accumulate(scores.begin() + begin, scores.begin() + end, 0.0) /
                    static_cast<double>(end - begin));
  }
  return means;
}

TrainingReport::TrainingReport(const TrainingResult& result, const Regimen& regimen)
    : cases(to_text(result.trained.library, result.trained.comments)) {
  Json::Array lines;
  std::vector<std::string> kept;
  for (const auto& line : result.lines) {
    const auto& plan = line.strain.behaviors[0].name;
    if (line.kept) kept.push_back(line.strain.name());
    const auto scores = smoothed(line.scores);
    text += fmt::format("{}, from {}, on {} starts: {} kept of {}{}\n", plan, line.ancestor,
                        line.starts, support::counted(line.changes.size(), "variation"), line.tried,
                        line.likeness ? fmt::format(", likeness {:.2f}", *line.likeness) : "");
    if (!scores.empty())
      text += fmt::format("  score {:.2f} {} {:.2f}\n",
                          scores[std::min<std::size_t>(2, scores.size() - 1)], sparkline(scores),
                          scores.back());
    lines.push_back(Json::object({{"plan", plan},
                                  {"ancestor", line.ancestor},
                                  {"starts", line.starts},
                                  {"games", line.games},
                                  {"tried", line.tried},
                                  {"kept", line.kept},
                                  {"likeness", line.likeness ? Json(*line.likeness) : Json()},
                                  {"scores", support::to_json(line.scores)},
                                  {"changes", support::to_json(line.changes)}}));
  }
  Json::Array league;
  auto ranked = result.league;
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const Standing& one) { return mean_score(one.bouts); });
  text += "\n  Won  Score  Best on  Plan\n";
  for (const auto& [plan, bouts, on_starts, best_on] : ranked) {
    text += fmt::format(" {:3.0f}%  {:5.2f}  {:7}  {}\n", 100 * rate_of(bouts), mean_score(bouts),
                        best_on, plan);
    league.push_back(Json::object({{"plan", plan},
                                   {"games", bouts.size()},
                                   {"wins", wins_in(bouts)},
                                   {"score", mean_score(bouts)},
                                   {"best_on", best_on}}));
  }
  text += "\nOn games that chose nothing, " + text_of(result.gate);
  if (result.confirmation) text += "On Stratagus, " + text_of(*result.confirmation);
  text += result.kept() ? fmt::format("Kept {}, which 'jalad cases forget' takes out again.",
                                      support::join(kept, " and "))
                        : "Nothing was kept, and the case base is as it was.";
  text += fmt::format(" It took {} games.\n", result.games);
  json =
      Json::object({{"before", rate_of(result.gate.before)},
                    {"after", rate_of(result.kept() ? result.gate.after : result.gate.before)},
                    {"measured_games", result.gate.before.size()},
                    {"games", result.games},
                    {"kept", support::to_json(kept)},
                    {"options", regimen.options()},
                    {"gate", json_of(result.gate)},
                    {"confirmation", result.confirmation ? json_of(*result.confirmation) : Json()},
                    {"league", std::move(league)},
                    {"lines", std::move(lines)}});
}

void TrainingReport::write(const support::Path& folder) const {
  support::write_file(folder / "trained.jalad", cases);
  support::write_file(folder / "results.json", json.pretty(3));
}

std::string plot(const TrainingProgress& progress) {
  constexpr int left = 56;
  constexpr int top = 16;
  constexpr int width = 480;
  constexpr int height = 280;
  constexpr int ticks = 4;
  constexpr std::array colors{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                              "#e69f00", "#56b4e9", "#555555", "#882255"};
  std::size_t batches = ticks;
  for (const auto& scores : progress.scores)
    batches = std::max(batches, (scores.size() + ticks - 1) / ticks * ticks);
  std::string svg =
      R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 345" font-family="sans-serif" font-size="12">
<rect width="620" height="345" fill="white"/>
<text x="296" y="335" text-anchor="middle">Games of each line</text>
<text transform="translate(16 156) rotate(-90)" text-anchor="middle">Mean score</text>
)svg";
  for (int tick = 0; tick <= ticks; ++tick) {
    svg += fmt::format(
        R"(<path d="M{0} {1}h{2}" stroke="#ddd"/><text x="{3}" y="{4}" text-anchor="end">{5:.2f}</text><text x="{6}" y="{7}" text-anchor="middle">{8}</text>)"
        "\n",
        left, top + height - height * tick / ticks, width, left - 6,
        top + height - height * tick / ticks + 4, 1.0 * tick / ticks, left + width * tick / ticks,
        top + height + 18, batches * Search::batch_size * tick / ticks);
  }
  for (std::size_t line = 0; line < progress.scores.size(); ++line) {
    std::string points;
    double batch = 0;
    for (const double score : smoothed(progress.scores[line]))
      points += fmt::format("{:.1f},{:.1f} ", left + width * ++batch / static_cast<double>(batches),
                            top + height * (1 - score));
    const auto* color = colors.at(line % colors.size());
    svg += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)"
                       "\n",
                       points, color);
    if (line < colors.size())
      svg += fmt::format(R"(<text x="{}" y="{}" fill="{}">line {}</text>)"
                         "\n",
                         left + width + 16, top + 16 * (line + 1), color, line + 1);
  }
  return svg + "</svg>\n";
}

}  // namespace jalad::training
