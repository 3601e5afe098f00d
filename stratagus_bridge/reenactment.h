#pragma once

#include <list>
#include <map>
#include <set>

#include "game/legality.h"
#include "stratagus_bridge/casting.h"
#include "stratagus_bridge/files/replay_reader.h"

namespace jalad::stratagus_bridge {

/// Carries out a log's orders in a game that has gone another way, as nearly as that game allows.
/// An order is given at its time if it can be. Otherwise it waits for its unit, or for what it
/// lacks, and lapses if that does not come. The rules must outlive this.
class Reenactment {
 public:
  /// Entries that are no orders are passed over. `spells` are in the order of the engine's numbers.
  Reenactment(const wargus_files::Replay& replay, Casting casting, const game::Rules& rules,
              const std::vector<std::string>& spells);

  /// The orders for one beat, which are legal. Each has one actor.
  std::vector<game::Order> act(const game::State& state);

  /// Whether every order has been given or has lapsed.
  [[nodiscard]] bool finished() const { return coming_.empty() && waiting_.empty(); }
  /// How many of the log's orders a slot has carried out.
  [[nodiscard]] int ran(int slot) const;
  /// How many of them are not known to be another slot's.
  [[nodiscard]] int logged(int slot) const;

 private:
  /// One of the log's orders, without its actor and target.
  struct Task {
    wargus_files::LogEntry entry;
    game::Order order;
    std::optional<game::Cycle> first_tried;
    int attempts = 0;
  };
  /// A worker on its way to build.
  struct Errand {
    Task task;
    game::UnitId worker{};
    game::Tile site;
    game::Cycle given{};
  };
  /// One player's part in one beat.
  struct Turn {
    Turn(const game::State& state, const game::Rules& rules, int slot,
         game::ResearchOrders& research);
    game::View view;
    game::Referee referee;
    game::Resources stock;  ///< What earlier orders have left.
  };
  enum class Fate { given, waits, lapses };

  void take_due(game::Cycle now);
  [[nodiscard]] bool just_after_a_load(const Task& task) const;
  void review_errands(const game::State& state);
  Turn& turn_of(const game::State& state, int slot, std::map<int, Turn>& turns);
  Fate attempt(Task& task, const game::Unit& actor, Turn& turn, std::vector<game::Order>& orders);
  [[nodiscard]] bool held_by_errand(const Task& task, const game::Unit& actor,
                                    game::Cycle now) const;
  [[nodiscard]] std::optional<game::Tile> site_for(const Task& task, const game::View& view) const;

  const game::Rules& rules_;
  Casting casting_;
  std::vector<game::Cycle> loads_;
  game::Cycle delay_{};  // Of the log's time behind the game's.
  std::list<Task> coming_;
  std::list<Task> waiting_;
  std::vector<Errand> errands_;
  /// Where each building of the log went, by its type and its logged corner.
  std::map<std::tuple<game::TypeId, int, int>, game::Tile> sites_;
  std::map<int, game::ResearchOrders> research_;  // By slot.
  std::map<int, int> ran_;                        // By slot.
  std::map<int, int> logged_;                     // By the log's number for the actor.
};

}  // namespace jalad::stratagus_bridge
