#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/diagnosis/detector.h"
#include "traces/perspective.h"

namespace jalad::ide {

struct Breakpoint {
  enum class Kind {
    goal,     ///< A behavior is first sought for a goal of that name, or with those arguments too.
    failure,  ///< A node fails or breaks a constraint, for a reason that has the text.
    pattern,  ///< The failure pattern of that name occurs.
    cycle,    ///< The game reaches that cycle, or a time such as 2:30.
  };
  friend constexpr auto names(Kind /*tag*/) {
    return std::array{"goal", "failure", "pattern", "cycle"};
  }

  Kind kind = Kind::failure;
  std::string text;

  bool operator==(const Breakpoint&) const = default;
  void fields(auto&& visit) {
    visit("kind", kind);
    visit("text", text);
  }
};

/// Why a game stopped.
struct Hit {
  game::Cycle cycle{};
  std::string reason;
  std::optional<int> node;

  void fields(auto&& visit) {
    visit("cycle", cycle);
    visit("reason", reason);
    visit("node", node);
  }
};

/// Watches a game for the breakpoints, which other threads can set meanwhile. Under fog, the
/// sensors in a pattern read what the agent knows, while its events are those of the real game.
class Breakpoints : public traces::Sink {
 public:
  Breakpoints(behaviors::Vocabulary vocabulary, diagnosis::Catalog catalog);

  /// Throws InputError for an unknown goal or pattern, and then changes nothing.
  void set(std::vector<Breakpoint> wanted);
  [[nodiscard]] std::vector<Breakpoint> list() const;
  /// Of the last beat.
  [[nodiscard]] std::optional<Hit> hit() const;

  void begin(const traces::Header& header) override;
  void record(const game::State& state, const traces::Events& events) override;
  void end(const traces::Ending& /*ending*/) override {}

 private:
  [[nodiscard]] behaviors::Vocabulary reading_beliefs(behaviors::Vocabulary vocabulary) const;
  [[nodiscard]] std::size_t pattern_index(const std::string& name) const;
  void check(const Breakpoint& point, const traces::Event& event);
  void check_pattern(const std::string& name);

  std::optional<traces::Perspective> perspective_;
  std::optional<game::View> known_;  // At the last beat, if there is fog.
  behaviors::Vocabulary vocabulary_;
  diagnosis::Catalog catalog_;
  diagnosis::Detector detector_;
  mutable std::mutex mutex_;
  std::vector<Breakpoint> points_;
  std::map<std::string, std::size_t> occurrences_;  // So far, of the patterns that are watched.
  std::set<int> begun_;  // The goals' nodes for which a behavior has been sought.
  game::Cycle now_{};
  std::optional<Hit> hit_;
};

}  // namespace jalad::ide
