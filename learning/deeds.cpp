#include "learning/deeds.h"

#include "behaviors/parse.h"
#include "game/job.h"
#include "support/fields.h"

namespace jalad::learning {
namespace {

using behaviors::Aim;
using behaviors::Verb;
using game::OrderKind;

std::optional<Aim> aim_of(const game::Order& order, const game::View& view) {
  const auto& rules = view.rules();
  const auto* target = order.target ? view.find(*order.target) : nullptr;
  const auto* actor = order.actors.empty() ? nullptr : view.find(order.actors[0]);
  if (actor == nullptr) return std::nullopt;
  if (produces(order.kind)) {
    if (!order.product || rules[*order.product].made_with != order.kind ||
        (order.kind == OrderKind::build && !order.tile))
      return std::nullopt;
    return Aim{behaviors::verb_for(rules[*order.product]), rules.role_of(*order.product)};
  }
  // What a building is told besides is where its new units go.
  if (view.type(*actor).is_building()) return std::nullopt;
  switch (order.kind) {
    case OrderKind::harvest: {
      const auto resource = target != nullptr ? view.type(*target).gives : game::Resource::wood;
      if (!resource || resource == game::Resource::oil) return std::nullopt;
      return Aim{Verb::harvest, support::name_of(*resource)};
    }
    case OrderKind::attack:
    case OrderKind::attack_ground: return Aim{Verb::attack};
    case OrderKind::repair: return Aim{Verb::repair, "building"};
    case OrderKind::stand_ground: return Aim{Verb::hold};
    case OrderKind::move:
    case OrderKind::patrol:
      if (!order.tile || !view.type(*actor).is_soldier()) return std::nullopt;
      return Aim{order.kind == OrderKind::move ? Verb::move : Verb::patrol};
    default: return std::nullopt;
  }
}

/// Follows an order to its product. False if none came; one that the game's end cut short counts.
bool follow(Deed& deed, const Demonstration& demonstration, std::size_t frame) {
  const auto& views = demonstration.views();
  auto job = game::Job::start(deed.order, views[frame]);
  while (!job.ended() && ++frame < views.size()) job.follow(views[frame]);
  deed.when.end = job.ended() ? views[frame].now() : demonstration.end();
  deed.made = job.made;
  return job.stage != game::Job::Stage::failed;
}

/// A second click on the same site.
bool repeats(const Deed& deed, const std::vector<Deed>& earlier) {
  return deed.aim.verb == Verb::build &&
         std::any_of(earlier.begin(), earlier.end(), [&](const Deed& other) {
           return other.aim == deed.aim && other.order.tile == deed.order.tile &&
                  other.when.end > deed.when.start;
         });
}

int resulting_count(const Deed& deed, const std::vector<Deed>& earlier, const game::View& view) {
  const int coming =
      static_cast<int>(std::count_if(earlier.begin(), earlier.end(), [&](const Deed& other) {
        return other.aim == deed.aim && other.when.end > deed.when.start;
      }));
  if (produces(deed.aim.verb)) return view.count(*deed.order.product) + coming + 1;
  if (deed.aim.verb != Verb::harvest) return 0;
  return behaviors::gatherers(view, support::parse_named<game::Resource>(deed.aim.subject)) +
         coming + static_cast<int>(deed.order.actors.size());
}

/// Harvesting is cutting a way when that is what its goal measures.
void recognize_cutting(Deed& deed, const behaviors::Vocabulary& vocabulary) {
  for (const auto& label : deed.labels) {
    if (deed.aim == Aim{Verb::harvest, "wood"} &&
        vocabulary.advances({Verb::cut}, vocabulary.success(label)))
      deed.aim = {Verb::cut};
  }
}

}  // namespace

Demonstration::Demonstration(const traces::Trace& trace, const behaviors::Vocabulary& vocabulary)
    : trace_(trace), vocabulary_(vocabulary) {
  if (trace.frames.empty()) throw support::InputError("the trace ends before the game begins");
  views_.reserve(trace.frames.size());
  for (const auto& frame : trace.frames)
    views_.emplace_back(frame.state, vocabulary.rules(), trace.header.slot());
}

const game::View& Demonstration::at(game::Cycle cycle) const {
  return *std::prev(
      std::upper_bound(views_.begin() + 1, views_.end(), cycle,
                       [](game::Cycle key, const game::View& view) { return key < view.now(); }));
}

std::vector<Deed> find_deeds(const Demonstration& demonstration, Omissions& omissions) {
  const auto& trace = demonstration.trace();
  std::vector<Deed> deeds;
  for (std::size_t frame = 0; frame < trace.frames.size(); ++frame) {
    const auto& view = demonstration.views()[frame];
    for (const auto& event : trace.frames[frame].events) {
      const auto* given = std::get_if<traces::OrderGiven>(&event);
      if (given == nullptr || given->slot != trace.header.slot()) continue;
      const auto& order = given->command.order;
      const auto aim = aim_of(order, view);
      if (given->refused || !aim) {
        ++omissions[given->refused
                        ? "refused"
                        : "of no use to a behavior (" + support::name_of(order.kind) + ")"];
        continue;
      }
      Deed deed{order, *aim, {}, {view.now(), view.now() + game::Cycle(1)}};
      if (produces(aim->verb) && !follow(deed, demonstration, frame)) {
        ++omissions["cancelled or never finished"];
        continue;
      }
      if (repeats(deed, deeds)) {
        ++omissions["repeated"];
        continue;
      }
      for (const auto& label : given->command.goals) {
        auto goal = behaviors::parse_goal(label, "label", demonstration.vocabulary());
        if (!game::contains(deed.labels, goal)) deed.labels.push_back(std::move(goal));
      }
      recognize_cutting(deed, demonstration.vocabulary());
      deed.count = resulting_count(deed, deeds, view);
      deeds.push_back(std::move(deed));
    }
  }
  return deeds;
}

}  // namespace jalad::learning
