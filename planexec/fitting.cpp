#include "planexec/fitting.h"

#include "adaptation/prerequisites.h"
#include "planexec/orders/production.h"

namespace jalad::planexec {
namespace {

/// Finds what cases need beyond a tree, and remembers that for each product.
class NeedsBeyond {
 public:
  explicit NeedsBeyond(const Turn& turn) : turn_(turn) {}

  /// The role of the first such building.
  std::optional<std::string> of(const behaviors::Behavior& behavior) {
    std::optional<std::string> found;
    for_each_step(behavior.body, [&](const behaviors::Step& step) {
      const auto* action = std::get_if<behaviors::Action>(&step.what);
      if (found || action == nullptr || !produces(action->verb)) return;
      const auto product = turn_.view.resolve(behaviors::word(action->subject));
      if (!product) return;
      const auto [known, fresh] = by_product_.try_emplace(*product);
      if (fresh) known->second = of(*product);
      found = known->second;
    });
    return found;
  }

 private:
  [[nodiscard]] std::optional<std::string> of(game::TypeId product) const {
    for (const auto& need : adaptation::prerequisites(product, turn_.view)) {
      const auto& role = behaviors::word(need.arguments[1]);
      if (!asked_for(turn_.view.require(role))) return role;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool asked_for(game::TypeId type) const {
    const auto& rules = turn_.view.rules();
    const auto implies = [&](game::TypeId made) {
      return made == type || rules.leads_to(type, made);
    };
    return std::any_of(turn_.plan.nodes.begin(), turn_.plan.nodes.end(), [&](const auto& entry) {
      const Node& node = entry.second;
      if (ended(node.status)) return false;
      if (makes_something(turn_, node)) return implies(product_of(turn_, node));
      const auto needs = thresholds(node.success);
      return std::any_of(needs.begin(), needs.end(), [&](const behaviors::Threshold& need) {
        const auto made =
            need.sensor.name == "count" ? turn_.view.resolve(need.subject()) : std::nullopt;
        return made && implies(*made);
      });
    });
  }

  const Turn& turn_;
  std::map<game::TypeId, std::optional<std::string>> by_product_;
};

}  // namespace

std::map<std::size_t, std::string> misfits(const Turn& turn,
                                           const std::vector<casebase::Score>& cases,
                                           const std::string& demonstration) {
  std::map<std::size_t, std::string> found;
  if (!turn.knowledge.config.retrieval.evidence) return found;
  NeedsBeyond needs(turn);
  bool any_fits = false;
  for (const auto& score : cases) {
    const auto& behavior = turn.knowledge.cases.cases[score.index].behavior;
    const auto need = behavior.shown_in(demonstration) ? std::nullopt : needs.of(behavior);
    if (need)
      found[score.index] =
          fmt::format("it needs have(1, {}), which the plan does not ask for", *need);
    any_fits |= !need && behavior.enabled;
  }
  if (!any_fits) found.clear();
  return found;
}

}  // namespace jalad::planexec
