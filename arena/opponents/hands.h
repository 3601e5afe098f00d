#pragma once

#include <map>
#include <string>
#include <vector>

#include "game/job.h"
#include "game/view.h"

namespace jalad::opponents {

/// The goals that an order serves.
using Labels = std::vector<std::string>;

/// What a scripted player remembers of its orders.
struct Works {
  std::vector<game::Job> jobs;
  std::vector<game::Box> blocked_sites;
  std::map<game::UnitId, game::Cycle> last_sent;

  void saved(auto&& keep) {
    keep("jobs", jobs);
    keep("blocked_sites", blocked_sites);
    keep("last_sent", last_sent);
  }
};

/// Carries out a scripted player's decisions in one beat, and keeps count of what they use up. It
/// decides nothing itself.
class Hands {
 public:
  Hands(Works& works, const game::View& seen);

  /// Our finished units of a class.
  [[nodiscard]] int own(const std::string& units) const;
  /// The finished and the coming of a role.
  [[nodiscard]] int planned(const std::string& role) const;
  /// Whether a builder is on its way to a site for one.
  [[nodiscard]] bool heading_for(const std::string& role) const;
  [[nodiscard]] const game::Type& type(const std::string& role) const {
    return view.rules()[view.require(role)];
  }
  /// Whether this game could ever give one.
  [[nodiscard]] bool obtainable(const std::string& role) const;
  /// Whether nothing but a producer and the price could stand in the way of ordering one.
  [[nodiscard]] bool unlocked(const std::string& role) const;
  [[nodiscard]] bool affordable(const std::string& role) const {
    return funds.covers(type(role).cost);
  }

  /// Outside, and with neither a job nor an order in this beat.
  [[nodiscard]] bool free(const game::Unit& unit) const;
  [[nodiscard]] bool on_a_job(const game::Unit& unit) const;
  [[nodiscard]] game::Units free_workers() const;
  [[nodiscard]] game::Units makers(const std::string& role) const;

  /// Orders one of the nearest of `from`, if it can be paid for and has a site.
  bool make(const std::string& role, const game::Units& from, Labels labels);
  /// As make() with any maker, but what only lacks its price is saved up for.
  bool buy(const std::string& role, Labels labels);
  /// False if there is none, or if the worker has only just been sent.
  bool gather(const game::Unit& worker, game::Resource resource, Labels labels);
  /// Has a worker fell a tree, once it has brought in its load.
  void fell(const game::Unit& worker, game::Tile tree);
  void give(game::Order order, Labels labels);

  const game::View& view;
  game::Resources funds;  ///< Below 0 where something is being saved for.
  std::vector<game::UnitId> taken;
  std::vector<game::Command> commands;

 private:
  Works& works_;
  int food_;
};

}  // namespace jalad::opponents
