// Damages working behaviors at random, and scores blame on the games that this loses.
// usage: jalad_damage SEED DRAWS FOLDER CASEBASE...
// Each harmful damage is left in FOLDER as text, for 'jalad cases import'.

#include <fmt/core.h>

#include <iostream>
#include <set>
#include <thread>

#include "analysis/diagnosis/diagnosis.h"
#include "arena/arena.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "bench/damage/damage.h"
#include "support/fields.h"
#include "support/parallel.h"

namespace jalad::bench {
namespace {

constexpr game::Cycle game_length{45'000};
/// A damage harms if it loses most of this many games, which were won without it.
constexpr int games_a_damage = 6;

/// What each way of blaming says of a game.
struct Verdicts {
  bool won = false;
  std::map<std::string, int> depths;  ///< Of the cases that ran; 0 for win.
  std::string blamed;
  std::string root;
  std::string last_failure;
};

struct Score {
  int tried = 0;
  int harmful = 0;
  double blame = 0;
  double random = 0;
  double root = 0;
  double last_failure = 0;

  void add(const Verdicts& game, const std::string& truth) {
    ++harmful;
    blame += game.blamed == truth ? 1 : 0;
    random += game.depths.contains(truth) ? 1.0 / static_cast<double>(game.depths.size()) : 0;
    root += game.root == truth ? 1 : 0;
    last_failure += game.last_failure == truth ? 1 : 0;
  }
  [[nodiscard]] std::string line(const std::string& label) const {
    const double percent = 100.0 / std::max(1, harmful);
    return fmt::format("{:<10} {:>6} {:>8} {:>5.0f}% {:>6.0f}% {:>4.0f}% {:>12.0f}%\n", label,
                       tried, harmful, blame * percent, random * percent, root * percent,
                       last_failure * percent);
  }
};

class Benchmark {
 public:
  Benchmark(int seed, support::Path folder)
      : random_{static_cast<std::uint64_t>(seed)}, folder_(std::move(folder)) {}

  void run(const support::Path& case_base, int draws) {
    const auto healthy =
        arena_.knowledge(std::string(arena::case_base_prefix) + case_base.string());
    std::vector<arena::Fixture> all;
    for (const char* map : {"forest-wall", "ridge-gap", "homestead", "two-fords", "rich-glades"}) {
      for (const char* opponent :
           {"soldier-rush", "knight-rush", "ranged-siege", "tower-defense"}) {
        for (const int slot : {0, 1})
          all.push_back({.map = map,
                         .opponent = opponent,
                         .slots = {slot, 1 - slot},
                         .seed = random_.below(1'000'000),
                         .max_cycles = game_length});
      }
    }
    const auto verdicts = play(healthy, all);
    // By depth, the games that each behavior helped to win.
    std::map<int, std::map<std::string, std::vector<arena::Fixture>>> used;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const auto& [name, depth] : verdicts[i].depths) {
        if (verdicts[i].won) used[std::min(depth, 2)][name].push_back(all[i]);
      }
    }
    // Every step is as likely to be damaged as any other.
    std::vector<std::pair<int, std::string>> lots;
    for (const auto& [depth, behaviors] : used) {
      for (const auto& entry : behaviors) {
        const std::pair lot{depth, entry.first};
        for_each_step(healthy->cases.find(entry.first)->behavior.body,
                      [&](const behaviors::Step& step) {
                        if (!std::holds_alternative<behaviors::Block>(step.what) &&
                            std::ssize(entry.second) >= games_a_damage)
                          lots.push_back(lot);
                      });
      }
    }
    std::set<std::string> seen;
    for (int draw = 0; draw < draws && !lots.empty(); ++draw) {
      const auto& [depth, name] = lots[random_.below(static_cast<int>(lots.size()))];
      const auto kind = static_cast<Damage>(random_.below(4));
      const auto behavior = damaged(healthy->cases.find(name)->behavior, kind, random_);
      if (!behavior || !valid(*behavior) || !seen.insert(to_text(*behavior)).second) continue;
      auto& games = used[depth][name];
      for (int i = 0; i < games_a_damage; ++i)
        std::swap(games[i], games[i + random_.below(static_cast<int>(games.size()) - i)]);
      judge(healthy->cases, *behavior, {games.begin(), games.begin() + games_a_damage},
            {fmt::format("depth {}", depth), support::name_of(kind), "in all"}, case_base.stem());
    }
  }

  [[nodiscard]] std::string table() const {
    std::string text = "            tried  harmful  blame  random  root  last failure\n";
    for (const auto& [label, score] : scores_) text += label != "in all" ? score.line(label) : "";
    return text + scores_.at("in all").line("in all");
  }

 private:
  [[nodiscard]] bool valid(const behaviors::Behavior& behavior) const {
    try {
      behaviors::Vocabulary words(rules_);
      behaviors::parse_library(to_text(behavior), "", words);
      return true;
    } catch (const support::InputError&) {
      return false;
    }
  }

  void judge(const casebase::Snapshot& cases, const behaviors::Behavior& behavior,
             const std::vector<arena::Fixture>& games, const std::vector<std::string>& labels,
             const std::string& base) {
    const auto knowledge = arena_.prepare(cases.with(behavior));
    std::vector<Verdicts> verdicts;
    // Two at a time, for as long as most can still be lost.
    for (int next = 0; next < games_a_damage && 2 * (next - std::ssize(verdicts)) < games_a_damage;
         next += 2) {
      for (auto& game : play(knowledge, {games.at(next), games.at(next + 1)})) {
        if (!game.won) verdicts.push_back(std::move(game));
      }
    }
    for (const auto& label : labels) ++scores_[label].tried;
    if (2 * std::ssize(verdicts) <= games_a_damage) return;
    // Blame gets one trace, the first that was not won.
    for (const auto& label : labels) scores_[label].add(verdicts[0], behavior.name);
    const auto file = fmt::format("{}-{:03}.jalad", base, scores_["in all"].harmful);
    support::write_file(folder_ / file, to_text(behavior));
    std::cerr << fmt::format("{}: {} {}, blamed {}\n", file, labels[1], behavior.name,
                             verdicts[0].blamed);
  }

  static Verdicts verdicts_of(const diagnosis::Detector& detector) {
    const auto& game = detector.trace();
    const auto& tree = game.tree;
    const auto blamed = diagnose(detector).blamed;
    Verdicts verdicts{game.ending->result == game::Result::win,
                      {},
                      blamed.empty() ? "" : blamed[0].behavior,
                      tree.owner(*tree.root(), game.end)->text};
    std::map<int, int> depths;
    for (const auto& [id, node] : tree.nodes()) {
      depths[id] = depths[node.parent] + (tree.is_case(node) ? 1 : 0);
      if (tree.is_case(node))
        verdicts.depths.try_emplace(node.text,
                                    node.depth == 1 && tree[node.parent].text == "achieve win"
                                        ? 0
                                        : std::max(1, depths[id] - 1));
    }
    verdicts.last_failure =
        game.failures.empty()
            ? verdicts.root
            : tree.owner(tree[game.failures.back().node], game.failures.back().cycle)->text;
    return verdicts;
  }

  std::vector<Verdicts> play(const std::shared_ptr<const planexec::Knowledge>& knowledge,
                             const std::vector<arena::Fixture>& games) {
    std::vector<Verdicts> verdicts(games.size());
    support::in_parallel(games.size(), static_cast<int>(std::thread::hardware_concurrency()),
                         [&](std::size_t i) {
                           diagnosis::Detector detector(catalog_, knowledge->cases.vocabulary);
                           auto game = games[i];
                           game.knowledge = knowledge;
                           game.sinks = {&detector};
                           arena_.play(game);
                           verdicts[i] = verdicts_of(detector);
                         });
    return verdicts;
  }

  game::Rules rules_ = game::Rules::bundled();
  arena::Arena arena_{rules_, {.config = {.rehearsal = {.enabled = false}}}};
  diagnosis::Catalog catalog_ = diagnosis::Catalog::load(behaviors::Vocabulary(rules_));
  support::Random random_;
  support::Path folder_;
  std::map<std::string, Score> scores_{{"in all", {}}};
};

}  // namespace
}  // namespace jalad::bench

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() < 4)
    throw std::invalid_argument("usage: jalad_damage SEED DRAWS FOLDER CASEBASE...");
  jalad::bench::Benchmark benchmark(std::stoi(arguments[0]), arguments[2]);
  for (std::size_t i = 3; i < arguments.size(); ++i)
    benchmark.run(arguments[i], std::stoi(arguments[1]));
  std::cout << benchmark.table();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
