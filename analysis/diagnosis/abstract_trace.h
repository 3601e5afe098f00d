#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnosis/history.h"
#include "analysis/diagnosis/sightings.h"
#include "analysis/diagnosis/waits.h"
#include "behaviors/vocabulary.h"
#include "game/view.h"
#include "traces/trace.h"

namespace jalad::diagnosis {

/// What happened to a unit, from one cycle until another.
struct UnitEvent {
  game::UnitId unit{};
  std::string type;
  int owner = 0;
  game::Cycle from{};
  game::Cycle to{};
  game::Tile tile;  ///< Where it began.
  std::optional<int> damage;
  std::optional<game::UnitId> attacker;  ///< The likeliest, as the engine does not say.

  bool operator==(const UnitEvent&) const = default;
  void fields(auto&& visit) {
    visit("unit", unit);
    visit("type", type);
    visit("owner", owner);
    visit("from", from);
    visit("to", to);
    visit("tile", tile);
    visit("damage", damage);
    visit("attacker", attacker);
  }
};

struct Holdings {
  game::Cycle cycle{};
  int slot = 0;
  game::Resources stock;
  int supply = 0;
  int demand = 0;

  bool operator==(const Holdings&) const = default;
  void fields(auto&& visit) {
    visit("cycle", cycle);
    visit("slot", slot);
    stock.fields(visit);
    visit("supply", supply);
    visit("demand", demand);
  }
};

/// A node went wrong by itself, and not because one below it did.
struct Failure {
  game::Cycle cycle{};
  int node = 0;
  std::string reason;
  FailureKind kind = FailureKind::other;
  std::optional<std::string> condition;  ///< A behavior's own, which did not hold.

  static constexpr std::tuple released{&Failure::cycle, &Failure::node, &Failure::reason};

  static Failure of(int node, const History::Change& change) {
    return {change.cycle, node, change.reason, change.failure.value_or(FailureKind::other),
            change.condition};
  }
  static Failure of(game::Cycle cycle, const traces::ConstraintBroken& broken) {
    return {cycle, broken.node, "a constraint was broken: " + broken.condition,
            FailureKind::constraint, broken.condition};
  }

  bool operator==(const Failure&) const = default;
  void fields(auto&& visit) {
    visit("cycle", cycle);
    visit("node", node);
    visit("reason", reason);
    visit("kind", kind);
    visit("condition", condition);
  }
};

enum class EndingKind { win, loss, draw, abandoned, error };
constexpr auto names(EndingKind /*tag*/) {
  return std::array{"win", "loss", "draw", "abandoned", "error"};
}
EndingKind ending_kind(const traces::Ending& ending);

/// Between two looks at how a game stands and what holds it up.
constexpr game::Cycle holdup_period = std::chrono::seconds(10);

/// A game without its states.
struct AbstractTrace {
  traces::Header header;
  std::optional<traces::Ending> ending;
  game::Cycle start{};   ///< Of the first state.
  game::Cycle end{};     ///< Just after the last.
  game::Cycle zenith{};  ///< When all that the player had was last worth the most.

  std::vector<UnitEvent>
      units;                    ///< From being finished, or becoming this type, to the end of that.
  std::vector<UnitEvent> idle;  ///< Of the player's own units and producers.
  std::vector<UnitEvent> kills;
  std::vector<UnitEvent> attacks;   ///< Damage to one unit, until it has paused for three seconds.
  std::vector<Holdings> resources;  ///< Every five seconds.
  std::vector<Failure> failures;
  std::map<game::OrderKind, std::vector<game::Cycle>> orders;
  History tree;
  std::vector<behaviors::Behavior> behaviors;  ///< For each of the tree's.
  std::vector<Holdup> holdups;                 ///< In order of start.
  std::vector<Standing> standings;             ///< Every ten seconds, and at the end.
  std::vector<traces::Rehearsal> rehearsals;
  std::vector<Sighting> sightings;   ///< Under fog.
  std::vector<UnitEvent> surprises;  ///< Likewise: soldiers that came upon the base unseen.

  static constexpr std::tuple released{
      &AbstractTrace::header,    &AbstractTrace::ending,   &AbstractTrace::start,
      &AbstractTrace::end,       &AbstractTrace::zenith,   &AbstractTrace::units,
      &AbstractTrace::idle,      &AbstractTrace::kills,    &AbstractTrace::attacks,
      &AbstractTrace::resources, &AbstractTrace::failures, &AbstractTrace::orders,
      &AbstractTrace::tree,      &AbstractTrace::behaviors};

  /// The last that is not later than `cycle`, or null.
  [[nodiscard]] const Standing* standing_at(game::Cycle cycle) const;

  void fields(auto&& visit) {
    visit("units", units);
    visit("idle", idle);
    visit("kills", kills);
    visit("attacks", attacks);
    visit("resources", resources);
    visit("failures", failures);
    visit("holdups", holdups);
    visit("standings", standings);
    visit("sightings", sightings);
    visit("surprises", surprises);
  }
};

/// Makes an abstract trace as a game is played or read.
class Abstractor : public traces::Sink {
 public:
  /// The vocabulary must outlive it.
  explicit Abstractor(const behaviors::Vocabulary& vocabulary);

  void begin(const traces::Header& header) override;
  void record(const game::State& state, const traces::Events& events) override;
  void end(const traces::Ending& ending) override;

  [[nodiscard]] const AbstractTrace& trace() const { return trace_; }
  [[nodiscard]] const behaviors::Vocabulary& vocabulary() const { return vocabulary_; }
  /// The first state, which says what the game allows.
  [[nodiscard]] const game::State& opening() const { return opening_; }

 protected:
  /// As SightLog::with_fog().
  [[nodiscard]] const game::State& with_fog(const game::State& truth) const {
    return sight_ ? sight_->with_fog(truth) : truth;
  }

 private:
  /// A unit's latest events, as places in the trace's lists.
  struct Latest {
    std::optional<std::size_t> life;
    std::optional<std::size_t> idle;
    std::optional<std::size_t> attack;
  };

  [[nodiscard]] UnitEvent event_for(const game::Unit& unit, game::Cycle now) const;
  void note_unit(const game::Unit& unit, const game::State& state);
  void note_attack(const game::Unit& victim, int damage, game::Cycle now);
  void note_behavior(const History::Node& node);
  void note_event(const traces::Event& event, game::Cycle now);
  void note_holdups(const game::State& state);

  const behaviors::Vocabulary& vocabulary_;
  const game::Rules& rules_;
  std::vector<bool> can_work_;  // By type.
  AbstractTrace trace_;
  WaitFinder waits_;
  std::optional<SightLog> sight_;
  std::vector<std::size_t> lasting_;  // The holdups that were seen at the last look.
  game::State opening_;
  game::State previous_;
  std::map<game::UnitId, Latest> latest_;
  long greatest_worth_ = 0;
};

}  // namespace jalad::diagnosis
