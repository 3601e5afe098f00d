#include "learning/deeds.h"

#include <algorithm>

#include "behaviors/parse.h"
#include "game/fog.h"
#include "game/job.h"
#include "game/legality.h"
#include "game/sorcery.h"
#include "learning/landings.h"
#include "learning/manoeuvres.h"
#include "learning/siting.h"
#include "support/fields.h"

namespace jalad::learning {
namespace {

using behaviors::Aim;
using behaviors::Verb;
using game::OrderKind;
using game::Unit;

/// In tiles: soldiers who are sent this near to an enemy's building will fight there.
constexpr int raiding_distance = 5;

bool into_enemy_base(game::Tile place, const game::View& view) {
  return game::count_if(view.enemies(), [&](const Unit& enemy) {
           return view.type(enemy).is_building() &&
                  distance(view.box(enemy), {place}) <= raiding_distance;
         }) > 0;
}

/// The planner trains a paladin for a knight once it can, so to a behavior they are one kind.
game::TypeId predecessor(const game::View& view, game::TypeId product) {
  for (const auto id : view.rules().all()) {
    if (id != product && view.rules().is_a(product, id) && successor(view, id) == product)
      return id;
  }
  return product;
}

/// Whether a cast is a sapper's, beside a rock or wall, while the enemy cannot be walked to.
bool blasts_a_way(const game::Order& order, const Unit& caster, const game::View& view) {
  const auto* magic = view.rules().magic(order.spell);
  if (magic == nullptr || magic->working != game::Working::demolish || game::enemy_reachable(view))
    return false;
  bool beside = false;
  game::Box{order.tile.value_or(caster.tile)}.grown(magic->radius).for_each([&](game::Tile tile) {
    beside = beside || !(walkable(view.terrain()[tile]) || wet(view.terrain()[tile]));
  });
  return beside;
}

std::optional<Aim> aim_of(const game::Order& order, const game::View& view) {
  const auto& rules = view.rules();
  const auto* target = order.target ? view.find(*order.target) : nullptr;
  const auto* actor = order.actors.empty() ? nullptr : view.find(order.actors[0]);
  if (actor == nullptr) return std::nullopt;
  if (produces(order.kind)) {
    if (!order.product || rules[*order.product].made_with != order.kind ||
        (order.kind == OrderKind::build && !order.tile))
      return std::nullopt;
    // An order to harvest oil sees to its own tankers and platform.
    if (rules[*order.product].is_tanker() || rules[*order.product].is_platform())
      return Aim{Verb::harvest, "oil"};
    return Aim{behaviors::verb_for(rules[*order.product]),
               rules.role_of(predecessor(view, *order.product))};
  }
  // What a building is told besides is where its new units go.
  if (view.type(*actor).is_building()) return std::nullopt;
  switch (order.kind) {
    case OrderKind::harvest: {
      const auto resource = target != nullptr ? view.type(*target).gives : game::Resource::wood;
      if (!resource) return std::nullopt;
      return Aim{Verb::harvest, support::name_of(*resource)};
    }
    case OrderKind::attack:
    case OrderKind::attack_ground:
      return Aim{order.tile && target == nullptr &&
                         view.terrain()[*order.tile] == game::Ground::wall &&
                         !game::enemy_reachable(view)
                     ? Verb::breach
                     : Verb::attack};
    case OrderKind::unload: return Aim{Verb::attack};
    case OrderKind::auto_cast:
      return order.on ? std::optional(Aim{Verb::autocast, order.spell}) : std::nullopt;
    case OrderKind::cast:
      return blasts_a_way(order, *actor, view) ? Aim{Verb::breach} : Aim{Verb::cast, order.spell};
    case OrderKind::repair: return Aim{Verb::repair, "building"};
    case OrderKind::stand_ground:
      return view.type(*actor).is_ship() ? std::nullopt : std::optional(Aim{Verb::hold});
    case OrderKind::move:
    case OrderKind::patrol:
      if (!order.tile) return std::nullopt;
      if ((view.type(*actor).is_soldier() || view.type(*actor).is_warship()) &&
          into_enemy_base(*order.tile, view))
        return Aim{Verb::attack};
      if (view.type(*actor).is_ship()) return std::nullopt;
      return Aim{order.kind == OrderKind::move ? Verb::move : Verb::patrol};
    default: return std::nullopt;
  }
}

/// Under fog, the button to explore is a way of sending a unit to unexplored ground.
game::Order with_destination(game::Order order, const game::View& view) {
  if (order.kind == OrderKind::explore && (order.tile = unexplored_place(view)))
    order.kind = OrderKind::move;
  return order;
}

class DeedFinder {
 public:
  DeedFinder(const Demonstration& demonstration, Omissions& omissions)
      : demonstration_(demonstration), views_(demonstration.views()), omissions_(omissions) {}

  void consider(const traces::OrderGiven& given, std::size_t frame) {
    ++number_;
    const auto& view = views_[frame];
    const auto order = with_destination(given.command.order, view);
    const auto aim = aim_of(order, view);
    if (given.refused) return omit("refused");
    if (order.kind == OrderKind::board) return omit("going to a transport");
    if (!aim) return omit("of no use to a behavior (" + support::name_of(order.kind) + ")");
    Deed deed{number_, order, *aim, {}, {view.now(), view.now() + game::Cycle(1)}};
    if (order.kind == OrderKind::unload && !read_landing(deed, demonstration_))
      return omit("landing no attack");
    std::vector<behaviors::Call> goals;
    for (const auto& label : given.command.goals) {
      if (!game::contains(goals, parsed(label))) goals.push_back(parsed(label));
    }
    deed.label(std::move(goals), demonstration_.vocabulary());
    auto& coming = under_way_[deed.aim];
    std::erase_if(coming, [&](std::size_t other) { return deeds[other].when.end <= view.now(); });
    const auto same_site = [&](std::size_t other) { return deeds[other].order.tile == order.tile; };
    if (aim->verb == Verb::build && std::any_of(coming.begin(), coming.end(), same_site))
      return omit("repeated");
    if (produces(aim->verb) && !follow(deed, frame)) return omit("cancelled or never finished");
    deed.count = resulting_count(deed, static_cast<int>(coming.size()), view);
    coming.push_back(deeds.size());
    deeds.push_back(std::move(deed));
  }

  std::vector<Deed> deeds;

 private:
  void omit(const std::string& reason) { ++omissions_[reason]; }

  const behaviors::Call& parsed(const std::string& label) {
    if (!labels_.contains(label))
      labels_[label] = behaviors::parse_goal(label, "label", demonstration_.vocabulary());
    return labels_[label];
  }

  /// The frame at which an order's turn comes, if the actor has others to finish first.
  std::size_t turn_of(const game::Order& order, std::size_t frame) {
    if (order.kind != OrderKind::build) return std::max(frame, free_at_[order.actors[0]]);
    for (; order.queued && frame + 1 < views_.size(); ++frame) {
      const Unit* builder = views_[frame + 1].find(order.actors[0]);
      if (builder == nullptr || builder->idle() || builder->target == order.tile) break;
    }
    return frame;
  }

  /// Follows an order to its product. False if none came; one that the game's end cut short counts.
  bool follow(Deed& deed, std::size_t ordered) {
    auto frame = turn_of(deed.order, ordered);
    if (frame > ordered && frame + 1 >= views_.size()) return false;
    auto job = game::Job::start(deed.order, views_[frame]);
    while (!job.ended() && ++frame < views_.size()) job.follow(views_[frame]);
    if (job.stage == game::Job::Stage::failed) return false;
    deed.when.end = job.ended() ? views_[frame].now() : demonstration_.end();
    deed.made = job.made;
    free_at_[deed.order.actors[0]] = frame;
    return true;
  }

  static int resulting_count(const Deed& deed, int coming, const game::View& view) {
    if (produces(deed.aim.verb))
      return view.count(predecessor(view, *deed.order.product)) + coming + 1;
    if (deed.aim.verb != Verb::harvest) return 0;
    return behaviors::gatherers(view, support::parse_named<game::Resource>(deed.aim.subject)) +
           coming + static_cast<int>(deed.order.actors.size());
  }

  const Demonstration& demonstration_;
  const std::vector<game::View>& views_;
  Omissions& omissions_;
  int number_ = 0;
  std::map<std::string, behaviors::Call> labels_;
  std::map<Aim, std::vector<std::size_t>> under_way_;
  std::map<game::UnitId, std::size_t> free_at_;  // The frame at which each producer's queue ends.
};

}  // namespace

void Deed::label(std::vector<behaviors::Call> goals, const behaviors::Vocabulary& vocabulary) {
  labels = std::move(goals);
  for (const auto& goal : labels) {
    if (aim == Aim{Verb::harvest, "wood"} &&
        vocabulary.advances({Verb::cut}, vocabulary.success(goal)))
      aim = {Verb::cut};
  }
}

std::vector<Deed> find_deeds(const Demonstration& demonstration, Omissions& omissions) {
  const auto& trace = demonstration.trace();
  DeedFinder finder(demonstration, omissions);
  traces::for_each_order(trace, [&](const traces::Frame& frame, const traces::OrderGiven& given) {
    finder.consider(given, &frame - trace.frames.data());
  });
  drop_embarkations(finder.deeds, demonstration, omissions);
  find_places(finder.deeds, demonstration);
  find_manoeuvres(finder.deeds, demonstration);
  return std::move(finder.deeds);
}

}  // namespace jalad::learning
