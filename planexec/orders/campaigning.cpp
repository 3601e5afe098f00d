#include "planexec/orders/campaigning.h"

#include <algorithm>

#include "game/landmarks.h"
#include "game/prospects.h"

namespace jalad::planexec {
namespace {

using game::Unit;

/// An enemy seems a step farther for so much worth of soldiers and towers.
constexpr int worth_of_a_step = 200;
/// And by this many steps if nobody could walk there.
constexpr int cut_off_steps = 500;

/// In tiles: an aim that moves no farther, as when a hall has fallen, is nothing to note.
constexpr int same_base = 20;

bool is_main_attack(const behaviors::Mission& mission) {
  return mission.course.task == behaviors::Task::attack && !mission.course.destination &&
         (mission.targets == "all" || mission.targets == "building");
}

int remoteness(const game::View& view, game::Tile base, int owner) {
  const auto arms = game::only(view.enemies(), [&](const Unit& unit) {
    return unit.owner == owner && view.type(unit).weapon && !view.type(unit).is_worker();
  });
  const auto& terrain = view.terrain();
  return distance(game::Box{base}, {view.home()}) + game::worth(view, arms) / worth_of_a_step +
         (terrain.region(base) == terrain.region(view.home()) ? 0 : cut_off_steps);
}

/// The twin whose aim is the oldest, if that is older than ours.
const Notice* first_to_aim(const Turn& turn) {
  if (!turn.knowledge.config.twins.information) return nullptr;
  const auto& own = turn.plan.campaign;
  const Notice* first = nullptr;
  std::pair earliest(own.aim ? own.aimed : game::Cycle::max(), turn.view.me().slot);
  for (const auto& notice : turn.plan.steering.notices) {
    if (!notice.aim || std::pair(notice.aimed, notice.slot) >= earliest) continue;
    first = &notice;
    earliest = {notice.aimed, notice.slot};
  }
  return first;
}

}  // namespace

bool waits_for_twins(Turn& turn, const Node& node) {
  const auto& config = turn.knowledge.config.twins;
  const auto& notices = turn.plan.steering.notices;
  const auto& action = node.action();
  if (!config.tactics || notices.empty() || action.place ||
      behaviors::word(action.subject) != "all")
    return false;
  auto& campaign = turn.plan.campaign;
  const auto note = [&](const char* change) {
    turn.events.emplace_back(traces::Adaptation{node.id, {change}});
  };
  const bool together = std::ranges::all_of(notices, &Notice::ready);
  if (together || turn.now() - campaign.ready_since.value_or(turn.now()) > config.patience) {
    note(together ? "sets out with its twins" : "waits no longer for its twins");
    campaign.ready_since.reset();
    return false;
  }
  if (!campaign.ready_since) note("waits for its twins");
  campaign.ready_since = campaign.ready_since.value_or(turn.now());
  campaign.ready_at = turn.now();
  return true;
}

void direct_attacks(Turn& turn) {
  const auto& view = turn.view;
  auto& campaign = turn.plan.campaign;
  auto& missions = turn.decisions.missions;
  const auto leading = std::ranges::find_if(missions, is_main_attack);
  campaign.attacking = leading != missions.end();
  if (campaign.ready_at != turn.now()) campaign.ready_since.reset();
  if (view.players().size() <= 2) return;
  const auto bases = game::only(enemy_bases(view),
                                [&](const Unit& seat) { return view.type(seat).is_building(); });
  if (!campaign.attacking || bases.size() < 2) return campaign.aim.reset();

  // Under fog it is the place that lasts, since whose base it is may turn out otherwise.
  const Notice* twin = first_to_aim(turn);
  const auto wanted = twin != nullptr ? twin->aim : campaign.aim;
  const Unit& base = *game::least(bases, [&](const Unit& seat) {
    return wanted ? steps(seat.tile, *wanted) : remoteness(view, seat.tile, seat.owner);
  });
  if (!campaign.aim) campaign.aimed = turn.now();
  if (const auto before = std::exchange(campaign.aim, base.tile);
      !before || steps(*before, base.tile) > same_base) {
    const auto whose = base.known == game::Known::presumed ? std::string("whoever is")
                                                           : fmt::format("slot {},", base.owner);
    turn.events.emplace_back(traces::Adaptation{
        leading->node,
        {fmt::format("goes for {} at {},{}{}", whose, base.tile.x, base.tile.y,
                     twin != nullptr ? fmt::format(", as slot {} does", twin->slot) : "")}});
  }
  for (auto& mission : missions) {
    if (is_main_attack(mission)) mission.course.foe = base.owner;
  }
}

Notice notice_of(const Plan& plan, int slot) {
  const auto& campaign = plan.campaign;
  return {slot, campaign.aim, campaign.aimed, campaign.attacking || campaign.ready_since};
}

}  // namespace jalad::planexec
