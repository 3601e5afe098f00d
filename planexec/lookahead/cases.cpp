#include "planexec/lookahead/cases.h"

#include <map>

#include "game/legality.h"

namespace jalad::lookahead {

namespace {

using namespace behaviors;

/// In one condition.
constexpr std::size_t most_asked = 20;

/// Without repeats, which would multiply with each block.
void add_to(std::vector<int>& all, const std::vector<int>& more) {
  std::copy_if(more.begin(), more.end(), std::back_inserter(all),
               [&](int one) { return !game::contains(all, one); });
}

/// Flattens steps. Each function takes the purchases to wait for, and gives those that it ends
/// with.
class Reader {
 public:
  using Ends = std::optional<std::vector<int>>;

  Reader(const Vocabulary& vocabulary, const game::View& view)
      : vocabulary_(vocabulary), view_(view) {}

  Ends condition(const Condition& wanted, const std::vector<int>& after) {
    const auto quotas = asked_by(wanted, view_);
    if (!quotas) return std::nullopt;
    auto ends = after;
    for (const auto& [type, count] : *quotas)
      ends.push_back(add({type, count, std::nullopt, after}));
    return ends;
  }

  Ends steps(const std::vector<Step>& all, bool parallel, const std::vector<int>& after) {
    std::map<std::string, std::vector<int>> named;
    auto ends = after;
    for (const auto& one : all) {
      auto before = parallel ? after : ends;
      for (const auto& name : one.after) add_to(before, named[name]);
      const auto own = step(one, before);
      if (!own) return std::nullopt;
      named[one.name] = *own;
      if (!parallel) ends.clear();
      add_to(ends, *own);
    }
    return ends;
  }

  std::vector<Purchase> purchases;

 private:
  Ends step(const Step& one, const std::vector<int>& after) {
    bool foreseeable = !one.cue && !one.until;
    for_each_count(one, [&](const Term& count) { foreseeable &= formula_in(count) == nullptr; });
    if (!foreseeable) return std::nullopt;
    if (const auto* block = std::get_if<Block>(&one.what))
      return block->flow == Flow::repeat || block->flow > Flow::queue
                 ? std::nullopt
                 : steps(block->steps, block->flow == Flow::parallel, after);
    if (const auto* subgoal = std::get_if<Subgoal>(&one.what))
      return subgoal->maintained ? std::nullopt
                                 : condition(vocabulary_.success(subgoal->goal), after);

    auto action = std::get<Action>(one.what);
    const auto type = produces(action.verb) ? view_.resolve(word(action.subject)) : std::nullopt;
    if (!type || !game::obtainable_with_the_oil_at_hand(view_, *type)) return std::nullopt;
    const int had = counts_.try_emplace(*type, view_.count(*type)).first->second;
    const int count = action.verb == Verb::research ? 1
                      : action.up_to                ? std::get<int>(*action.up_to)
                                                    : had + 1;
    action.actor.clear();
    return std::vector{add({*type, std::max(0, count), std::move(action), after})};
  }

  int add(Purchase purchase) {
    auto& count = counts_.try_emplace(purchase.type, view_.count(purchase.type)).first->second;
    count = std::max(count, purchase.count);
    purchases.push_back(std::move(purchase));
    return static_cast<int>(purchases.size()) - 1;
  }

  const Vocabulary& vocabulary_;
  const game::View& view_;
  std::map<game::TypeId, int> counts_;
};

}  // namespace

std::optional<std::vector<std::pair<game::TypeId, int>>> asked_by(const Condition& condition,
                                                                  const game::View& view) {
  const auto parts = thresholds(condition);
  if (condition.alternatives.size() != 1 || parts.size() != condition.alternatives[0].size() ||
      parts.size() > most_asked)
    return std::nullopt;
  std::vector<std::pair<game::TypeId, int>> quotas;
  for (const auto& part : parts) {
    const auto type = view.resolve(part.subject());
    if (part.sensor != count_of(part.subject()) || !type || !view.rules()[*type].made_with)
      return std::nullopt;
    if (part.amount > view.count(*type) && !game::obtainable_with_the_oil_at_hand(view, *type))
      return std::nullopt;
    if (part.amount > 1 && view.rules()[*type].kind == game::Kind::upgrade) return std::nullopt;
    quotas.emplace_back(*type, std::max(0, part.amount));
  }
  return quotas;
}

std::optional<std::vector<Purchase>> purchases(const Behavior& behavior,
                                               const Vocabulary& vocabulary,
                                               const game::View& view) {
  if (!behavior.constraints.empty() || !behavior.importance.empty()) return std::nullopt;
  Reader reader(vocabulary, view);
  Reader::Ends ends = std::vector<int>();
  for (const auto& condition : behavior.preconditions) {
    if (ends && !vocabulary.holds(condition, view)) ends = reader.condition(condition, *ends);
  }
  if (!ends || !reader.steps(behavior.body, false, *ends)) return std::nullopt;
  return std::move(reader.purchases);
}

}  // namespace jalad::lookahead
