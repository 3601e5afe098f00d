#include "analysis/exports/cohort.h"

#include <cmath>
#include <numeric>

#include "analysis/exports/strategies.h"
#include "support/fields.h"

namespace jalad::exports {
namespace {

using support::Json;

/// The mean and the quartiles at each of so many samples. A curve that has ended keeps its last.
Json spread_json(const std::vector<std::vector<long>>& curves, std::size_t samples) {
  Json::Array mean;
  Json::Array low;
  Json::Array high;
  std::vector<long> values(curves.size());
  const auto quarter = values.size() / 4;
  for (std::size_t i = 0; i < samples; ++i) {
    std::ranges::transform(curves, values.begin(),
                           [&](const auto& curve) { return curve[std::min(i, curve.size() - 1)]; });
    std::ranges::sort(values);
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    mean.emplace_back(std::round(10 * sum / static_cast<double>(values.size())) / 10);
    low.emplace_back(values[quarter]);
    high.emplace_back(values[values.size() - 1 - quarter]);
  }
  return Json::object({{"mean", mean}, {"low", low}, {"high", high}});
}

Json greatest_first(Json::Array rows, const char* key) {
  std::ranges::stable_sort(rows, std::greater(),
                           [&](const Json& row) { return row[key].number(); });
  return rows;
}

}  // namespace

GameOutline::GameOutline(const GameDigest& digest)
    : result(digest.trace().ending.value().result.value()), diagnosis(diagnose(digest)) {
  const auto& header = digest.trace().header;
  for (const auto& moment : digest.series().moments()) {
    long enemies = 0;
    for (std::size_t seat = 0; seat < moment.size(); ++seat)
      enemies += side_of(header, header.players[seat]) == Side::enemy ? moment[seat].army_value : 0;
    figures["enemy_army_value"].push_back(enemies);
    figures["army_value"].push_back(moment[0].army_value);
    figures["workers"].push_back(moment[0].workers);
    figures["gold"].push_back(moment[0].stock.gold);
    figures["lost_value"].push_back(moment[0].lost_value);
  }
  for (const auto& strategy : strategies_in(digest.trace().tree)) plans.push_back(strategy.plan());
}

void Cohort::add(const GameOutline& game) {
  for (const auto& [name, curve] : game.figures) {
    curves_[game.result][name].push_back(curve);
    longest_ = std::max(longest_, curve.size());
  }
  if (!game.plans.empty()) {
    auto& opening = openings_[game.plans[0]];
    ++opening.results[game.result];
    ++opening.games;
    opening.changed += game.plans.size() > 1 ? 1 : 0;
    changes_.resize(std::max(changes_.size(), game.plans.size()));
    ++changes_[game.plans.size() - 1];
  }
  const bool won = game.result == game::Result::win;
  census_.add(game.diagnosis, won);
  for (const auto& finding : game.diagnosis.findings)
    descriptions_[finding.pattern] = finding.description;
  for (const auto& suspect : game.diagnosis.blamed) {
    if (won || suspect.share == 0) continue;
    blame_[suspect.behavior].sum += suspect.share;
    ++blame_[suspect.behavior].games;
  }
}

Json Cohort::courses_json() const {
  auto courses = Json::object();
  for (const auto& [result, by_figure] : curves_) {
    auto figures = Json::object();
    for (const auto& [name, curves] : by_figure) figures.set(name, spread_json(curves, longest_));
    const auto& games = by_figure.begin()->second;
    Json::Array playing;
    // A game did not reach its last sample.
    for (std::size_t i = 0; i < longest_; ++i)
      playing.emplace_back(
          std::ranges::count_if(games, [&](const auto& curve) { return i + 1 < curve.size(); }));
    courses.set(
        support::name_of(result),
        Json::object({{"games", games.size()}, {"playing", playing}, {"figures", figures}}));
  }
  return courses;
}

Json Cohort::json(const std::string& name) const {
  Json::Array openings;
  for (const auto& [plan, opening] : openings_) {
    auto& row = openings.emplace_back(
        Json::object({{"plan", plan}, {"games", opening.games}, {"changed", opening.changed}}));
    for (const char* result : names(game::Result())) row.set(result, 0);
    for (const auto& [result, games] : opening.results) row.set(support::name_of(result), games);
  }
  Json::Array blame;
  for (const auto& [behavior, blamed] : blame_)
    blame.push_back(
        Json::object({{"behavior", behavior}, {"blame", blamed.sum}, {"games", blamed.games}}));
  Json::Array patterns;
  for (const auto& count : census_.ranking())
    patterns.push_back(support::to_json(count).set("description", descriptions_.at(count.pattern)));
  return Json::object({{"name", name},
                       {"courses", courses_json()},
                       {"openings", greatest_first(std::move(openings), "games")},
                       {"changes", support::to_json(changes_)},
                       {"blame", greatest_first(std::move(blame), "blame")},
                       {"patterns", std::move(patterns)}});
}

}  // namespace jalad::exports
