#pragma once

// The planner's state: plain values with stable ids, so that a copy can go on by itself.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "behaviors/behavior.h"
#include "behaviors/mission.h"
#include "game/access.h"
#include "game/claims.h"
#include "game/job.h"
#include "planexec/campaign.h"
#include "planexec/lookahead/deliberation.h"
#include "planexec/voyage.h"
#include "planexec/watch.h"
#include "support/random.h"
#include "support/released_members.h"
#include "traces/event.h"

namespace jalad::planexec {

using support::get;
using traces::NodeKind;
using traces::Status;

/// Why the ledger did not grant an order.
struct Shortage {
  std::optional<game::Resource> resource;
  bool food = false;
  bool maker = false;  ///< All that could make it are busy.

  void saved(auto&& keep) {
    keep("resource", resource);
    keep("food", food);
    keep("maker", maker);
  }
};

struct Node {
  int id = 0;
  int parent = 0;
  NodeKind kind = NodeKind::goal;
  Status status = Status::waiting;
  behaviors::Step step;       ///< Adapted. Only a repeat and a choice keep the steps inside.
  std::vector<int> children;  ///< A goal's behavior, or the steps of a behavior or block.
  std::vector<int> raised;    ///< Goals for what an order lacks.

  int priority = 0;
  std::optional<game::Cycle> since;     ///< Its place in line at the ledger.
  bool started = false;                 ///< Its predecessors are done and its cue has come.
  bool acted = false;                   ///< An order went out from here or below.
  Status resumes_as = Status::waiting;  ///< While it is suspended.
  int attempts = 0;
  Watch watch;
  game::Cycle resume_at{};  ///< The end of a pause; for a running goal, when it got its behavior.

  // A goal.
  behaviors::Condition success;
  bool settled = false;  ///< It blocks nothing: it was halted, dropped or passed, or once met.
  std::map<std::string, game::Cycle> cooling;  ///< Until when, for each behavior that failed here.

  std::string
      preferred;  ///< A behavior that is started anew, and comes first in the next retrieval.
  std::optional<game::Cycle> unmet_since;
  bool generated = false;  ///< Raised by its generator, below the root.
  bool planned = false;    ///< Its behavior comes from looking ahead.

  // A behavior: its adapted copy without the body, which pins the version.
  behaviors::Behavior behavior;
  std::set<int> broken;  ///< Constraints, by index.

  // An order, and `made` also for a goal.
  std::optional<game::UnitId> made;
  int finished_jobs = 0;      ///< Of a repeat, its rounds.
  std::optional<int> wanted;  ///< Gatherers.
  Shortage shortage;
  std::vector<game::Box> blocked_sites;
  std::optional<game::Tile> tree;  ///< The obstacle to clear, or the mine to settle by overseas.
  std::vector<behaviors::Mission> squads;  ///< The leading one first.
  std::vector<game::UnitId> actors;

  [[nodiscard]] const behaviors::Action& action() const {
    return std::get<behaviors::Action>(step.what);
  }
  [[nodiscard]] const behaviors::Subgoal& subgoal() const {
    return std::get<behaviors::Subgoal>(step.what);
  }
  /// Whether it is a goal that `means done`.
  [[nodiscard]] bool is_deed() const {
    return kind == NodeKind::goal && success.alternatives.empty();
  }
  [[nodiscard]] bool maintained() const { return kind == NodeKind::goal && subgoal().maintained; }

  void saved(auto&& keep) {
    keep("id", id);
    keep("parent", parent);
    keep("kind", kind);
    keep("status", status);
    keep("step", step);
    keep("children", children);
    keep("raised", raised);
    keep("priority", priority);
    keep("since", since);
    keep("started", started);
    keep("acted", acted);
    keep("attempts", attempts);
    keep("watch", watch);
    keep("resume_at", resume_at);
    keep("success", success);
    keep("settled", settled);
    keep("cooling", cooling);
    keep("behavior", behavior);
    keep("broken", broken);
    keep("made", made);
    keep("finished_jobs", finished_jobs);
    keep("wanted", wanted);
    keep("shortage", shortage);
    keep("blocked_sites", blocked_sites);
    keep("tree", tree);
    keep("squads", squads);
    keep("actors", actors);
    keep("preferred", preferred);
    keep("resumes_as", resumes_as);
    keep("unmet_since", unmet_since);
    keep("generated", generated);
    keep("planned", planned);
  }
};

/// Work in flight. It outlasts the node that ordered it, so that a restart adopts it.
struct Entry {
  int node = 0;
  game::Job job;

  void saved(auto&& keep) {
    keep("node", node);
    keep("job", job);
  }
};

/// Where a gatherer was last seen on its way.
struct Standing {
  game::Tile tile;
  int load = 0;
  int looks = 0;  ///< How many times before that it was just so.

  void saved(auto&& keep) {
    keep("tile", tile);
    keep("load", load);
    keep("looks", looks);
  }
};

/// How the workers are to be shared out, as orders/workforce.h last found.
struct Workforce {
  int usual_miners = 0;                    ///< As the plan names them.
  game::Resources wanted;                  ///< Workers.
  std::set<game::Resource> exhausted;      ///< Nobody can gather these.
  std::optional<game::Resource> neediest;  ///< Where the next idle worker should go.
  game::Cycle next_review{};
  game::Cycle next_search{};  ///< For sources of what nobody gathers.
  std::map<game::UnitId, Standing> standing;

  void saved(auto&& keep) {
    keep("usual_miners", usual_miners);
    keep("wanted", wanted);
    keep("exhausted", exhausted);
    keep("neediest", neediest);
    keep("next_review", next_review);
    keep("next_search", next_search);
    keep("standing", standing);
  }
};

/// What progress.h remembers.
struct Progress {
  std::set<int> denied;  ///< The nodes that failed for want of what this game cannot give.
  int enemies = 0;
  game::Cycle latest{};  ///< When something was last being made, or an enemy fell.

  void saved(auto&& keep) {
    keep("denied", denied);
    keep("enemies", enemies);
    keep("latest", latest);
  }
};

/// How a group, or the units of an order, have fared.
struct Tally {
  std::vector<game::UnitId> members;
  std::vector<game::UnitId> met;  ///< The enemies that were near them on the last beat.
  int losses = 0;
  int kills = 0;
  std::optional<game::Cycle> since;  ///< When they arrived or first met the enemy.

  void saved(auto&& keep) {
    keep("members", members);
    keep("met", met);
    keep("losses", losses);
    keep("kills", kills);
    keep("since", since);
  }
};

/// A squad's way to the next tile of its route.
struct Leg {
  int node = 0;
  game::Cycle begun{};
  Watch watch;

  void saved(auto&& keep) {
    keep("node", node);
    keep("begun", begun);
    keep("watch", watch);
  }
};

/// How the army gets to the enemy.
struct Shipping {
  game::Access access = game::Access::open;
  game::Cycle next_review{};
  game::Cycle barred_until{};  ///< No transport could be had, and none is tried for before this.
  std::vector<Voyage> voyages;
  std::vector<game::Tile> shunned;  ///< Berths that have proved bad, the latest last.
  std::set<game::UnitId> landed;
  std::set<game::UnitId> aground;      ///< Transports that have found no way to any beach.
  std::set<int> waiting;               ///< The nodes that had units in a passage on the last beat.
  std::map<int, Watch> delays;         ///< For each of those, of how many ships it could have.
  std::vector<game::UnitId> migrants;  ///< Workers on their way to a mine overseas.
  std::map<game::UnitId, Standing> lying;  ///< Where each ship was last seen.

  void saved(auto&& keep) {
    keep("access", access);
    keep("next_review", next_review);
    keep("barred_until", barred_until);
    keep("voyages", voyages);
    keep("shunned", shunned);
    keep("landed", landed);
    keep("aground", aground);
    keep("waiting", waiting);
    keep("delays", delays);
    keep("migrants", migrants);
    keep("lying", lying);
  }
};

/// What the planner is told from outside: how the plan for `win` is chosen beyond retrieval, and
/// what holds for the next beat.
struct Steering {
  bool rehearses = false;  ///< So it does not choose again as each phase begins.
  std::optional<traces::Rehearsal> rehearsal;  ///< To be taken up in the next beat.
  std::string pinned;  ///< The only plan that it follows, in a game that is played to try that.
  int purchases = game::largest_number;  ///< The most orders to make something that can go out.
  std::vector<Notice> notices;           ///< Of the twins that are still in the game.
};

struct Plan {
  static constexpr int root = 1;

  std::map<int, Node> nodes;
  int last_node = 0;
  int last_mission = 0;

  std::vector<Entry> jobs;
  game::Resources wants;  ///< The cost of all that was waiting at the ledger on the last beat.
  game::Claims claims;
  std::map<game::UnitId, game::Cycle> last_sent;  ///< When each worker was last sent to gather.
  game::Cycle last_transfer{};

  std::set<std::string> announced;  ///< The texts of the behaviors that the trace has.
  support::Random random;
  int phase = 0;  ///< The latest phase of the game in which it was chosen how to win.
  std::vector<std::string> restarted;  ///< Behaviors to cancel at the next beat.
  int credit = 0;                      ///< The work left in this beat. A retrieval can overdraw it.
  std::map<int, lookahead::Deliberation> deliberations;  ///< By goal.
  std::map<std::string, int> alarms;  ///< The goals that generators have raised, with their nodes.
  Workforce workforce;
  Progress progress;
  std::map<int, Tally> tallies;  ///< By node.
  std::map<int, Leg> legs;       ///< By mission.
  /// For each node that has a formula, its counts as they are written. Its step has their values.
  std::map<int, std::vector<behaviors::Term>> formulas;
  Steering steering;  ///< It is set from outside, and not saved.
  Shipping shipping;
  Campaign campaign;

  static constexpr std::tuple released{
      &Plan::nodes,  &Plan::last_node, &Plan::last_mission,  &Plan::jobs,          &Plan::wants,
      &Plan::claims, &Plan::last_sent, &Plan::last_transfer, &Plan::announced,     &Plan::random,
      &Plan::phase,  &Plan::restarted, &Plan::credit,        &Plan::deliberations, &Plan::alarms};

  void saved(auto&& keep) {
    keep("nodes", nodes);
    keep("last_node", last_node);
    keep("last_mission", last_mission);
    keep("jobs", jobs);
    keep("wants", wants);
    keep("claims", claims);
    keep("last_sent", last_sent);
    keep("last_transfer", last_transfer);
    keep("announced", announced);
    keep("random", random);
    keep("phase", phase);
    keep("restarted", restarted);
    keep("credit", credit);
    keep("deliberations", deliberations);
    keep("alarms", alarms);
    keep("workforce", workforce);
    keep("progress", progress);
    keep("tallies", tallies);
    keep("legs", legs);
    keep("formulas", formulas);
    keep("shipping", shipping);
    keep("campaign", campaign);
  }
};

}  // namespace jalad::planexec
