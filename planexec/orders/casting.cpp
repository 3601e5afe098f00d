#include "planexec/orders/casting.h"

#include "behaviors/print.h"
#include "game/sorcery.h"
#include "planexec/expansion.h"
#include "planexec/orders/gathering.h"

namespace jalad::planexec {
namespace {

using game::Unit;

const game::Spell* spell_of(const game::Type& type, const std::string& name) {
  const auto found = std::ranges::find(type.spells, name, &game::Spell::name);
  return found != type.spells.end() ? &*found : nullptr;
}

/// The goals without which nobody could cast a spell. Nothing if our race has no such caster.
std::optional<std::vector<behaviors::Call>> needs_of(const game::View& view,
                                                     const std::string& name) {
  const auto& rules = view.rules();
  std::optional<std::vector<behaviors::Call>> needs;
  for (const auto id : rules.all()) {
    const auto* spell = spell_of(rules[id], name);
    const bool present = spell != nullptr && view.count(id) > 0;
    if (spell == nullptr ||
        !(present || (!needs && rules[id].made_with && view.resolve(rules.role_of(id)) == id)))
      continue;
    needs.emplace();
    for (const auto& upgrade : spell->needs) {
      if (!has_learned({name, {upgrade}}, view.me(), rules))
        needs->push_back(behaviors::have_goal(1, rules.role_of(rules.id(upgrade))));
    }
    if (present) break;
    needs->push_back(behaviors::have_goal(1, rules.role_of(id)));
  }
  return needs;
}

void switch_on(Turn& turn, Node& node, const std::string& spell, const game::Units& casters) {
  const auto newcomers = game::only(casters, [&](const Unit& unit) {
    return !game::contains(node.actors, unit.id) && !turn.view.inside(unit) &&
           !turn.borrowed.contains(unit.id);
  });
  std::erase_if(node.actors, [&](game::UnitId id) { return turn.view.find(id) == nullptr; });
  for (const Unit* unit : newcomers) node.actors.push_back(unit->id);
  if (!newcomers.empty())
    turn.issue(
        node, {.kind = game::OrderKind::auto_cast, .actors = game::ids(newcomers), .spell = spell});
}

/// Those in squads are left to them.
void cast_at_will(Turn& turn, Node& node, const std::string& spell, const game::Units& casters) {
  turn.spells.push_back(spell);
  std::vector<game::Order> casts;
  for (const Unit* unit : casters) {
    if (!turn.available(*unit) || !rested(turn, *unit)) continue;
    if (auto order = best_cast(turn.view, *unit, {spell}, casts)) {
      casts.push_back(*order);
      send_worker(turn, node, std::move(*order));
    }
  }
}

}  // namespace

void update_cast(Turn& turn, Node& node) {
  const auto& view = turn.view;
  const auto spell = view.rules().spell_for(behaviors::word(node.action().subject), view.me().race);
  const auto casters = game::only(
      view.own(), [&](const Unit& unit) { return knows_spell(view, view.type(unit), spell); });
  const auto needs = casters.empty() ? needs_of(view, spell) : std::vector<behaviors::Call>();
  if (!needs) return fail(turn, node, {FailureKind::impossible, "none of our units casts that"});
  if (const auto failed = pursue(turn, node, *needs))
    return fail(turn, node, {FailureKind::need_failed, "it needs " + to_text(*failed)});
  if (casters.empty()) return;
  turn.set_status(node, Status::running);
  (node.action().verb == behaviors::Verb::cast ? cast_at_will : switch_on)(turn, node, spell,
                                                                           casters);
}

}  // namespace jalad::planexec
