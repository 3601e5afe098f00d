#include "learning/labels.h"

#include "behaviors/print.h"
#include "learning/manoeuvres.h"

namespace jalad::learning {
namespace {

using behaviors::Call;
using behaviors::Verb;

class Judge {
 public:
  Judge(const std::vector<Deed>& deeds, const Demonstration& demonstration)
      : demonstration_(demonstration), vocabulary_(demonstration.vocabulary()) {
    for (const auto& deed : deeds) {
      ++orders_[deed.aim];
      bool any = false;
      for (const auto& label : deed.labels) {
        if (!advances(deed, label)) continue;
        advancing_[to_text(label)].push_back(&deed);
        any = true;
      }
      if (any) ++well_labeled_[deed.aim];
    }
  }

  [[nodiscard]] bool advances(const Deed& deed, const Call& label) const {
    // Every order serves winning, so saying so says nothing.
    if (label == behaviors::win_goal() ||
        !vocabulary_.advances(deed.aim, vocabulary_.success(label)))
      return false;
    // A worker is sent back to its task without the count ever having dropped.
    return deed.aim.verb == Verb::harvest || !demonstration_.holds(label, deed.when.start);
  }

  /// Why a label cannot be right, or null if it can.
  [[nodiscard]] const char* objection(const Deed& deed, const Call& label) const {
    if (advances(deed, label)) return nullptr;
    if (demonstration_.holds(label, deed.when.start)) return "the goal already held";
    if (deed.manoeuvre && deed.manoeuvre->prepares(vocabulary_.success(label), vocabulary_))
      return nullptr;
    const auto found = advancing_.find(to_text(label));
    if (found == advancing_.end())
      return measures_orders(label) ? "no order with this label advances the goal" : nullptr;
    const auto& core = found->second;
    const bool vouched = std::any_of(deed.labels.begin(), deed.labels.end(),
                                     [&](const Call& other) { return advances(deed, other); });
    if (!vouched && well_labeled_.contains(deed.aim) &&
        2 * well_labeled_.at(deed.aim) > orders_.at(deed.aim))
      return "the order does not advance the goal, and most orders like it have a goal that they "
             "advance";
    if (deed.when.start >= core.front()->when.start && deed.when.start <= core.back()->when.end) {
      return vouched || produces(deed.aim.verb) == produces(core.front()->aim.verb)
                 ? nullptr
                 : "the order is of another kind than those that advance the goal";
    }
    const bool needed =
        deed.order.product && std::any_of(core.begin(), core.end(), [&](const Deed* other) {
          return other->order.product &&
                 vocabulary_.rules().leads_to(*deed.order.product, *other->order.product);
        });
    return needed ? nullptr
                  : "the order neither advances the goal nor makes something that it needs";
  }

 private:
  /// If no order could advance a goal, only its author can say which belong to it.
  [[nodiscard]] bool measures_orders(const Call& label) const {
    const auto sensors = sensors_in(vocabulary_.success(label));
    return std::any_of(sensors.begin(), sensors.end(), [&](const Call& sensor) {
      return bool(vocabulary_.sensor(sensor.name).advanced_by);
    });
  }

  const Demonstration& demonstration_;
  const behaviors::Vocabulary& vocabulary_;
  std::map<std::string, std::vector<const Deed*>> advancing_;
  std::map<behaviors::Aim, int> orders_;
  std::map<behaviors::Aim, int> well_labeled_;
};

void note_overruled(const Deed& given, const Deed& mended, const Judge& judge,
                    const game::Rules& rules, std::vector<Overruling>& overruled) {
  for (const auto& label : given.labels) {
    const char* reason = judge.objection(given, label);
    if (reason == nullptr) continue;
    auto& one = overruled.emplace_back(
        Overruling{given.number, given.when.start,
                   traces::describe({.command = {given.order}}, rules), to_text(label), reason});
    for (const auto& goal : mended.labels) one.now.push_back(to_text(goal));
  }
}

}  // namespace

int mend_labels(std::vector<Deed>& deeds, const Demonstration& demonstration,
                std::vector<Overruling>* overruled) {
  for (auto& deed : deeds) std::erase(deed.labels, behaviors::win_goal());
  const auto given = deeds;
  const Judge judge(given, demonstration);
  for (std::size_t i = 0; i < deeds.size(); ++i) {
    std::erase_if(deeds[i].labels,
                  [&](const Call& label) { return judge.objection(given[i], label) != nullptr; });
  }
  const auto kept = deeds;
  std::vector<const Deed*> labeled;
  for (const auto& deed : kept) {
    if (!deed.labels.empty()) labeled.push_back(&deed);
  }
  int changed = 0;
  for (std::size_t i = 0; i < deeds.size(); ++i) {
    auto& deed = deeds[i];
    if (deed.labels == given[i].labels) continue;
    ++changed;
    if (!deed.labels.empty()) continue;
    auto nearest = game::Cycle::max();
    const auto next = std::ranges::lower_bound(labeled, &kept[i]) - labeled.begin();
    // Back and then forward, each only as far as one could be nearer. The earlier wins a tie.
    for (const int way : {-1, 1}) {
      for (auto j = way < 0 ? next - 1 : next; j >= 0 && j < std::ssize(labeled); j += way) {
        const auto apart = std::chrono::abs(labeled[j]->when.start - deed.when.start);
        if (apart >= nearest) break;
        if (labeled[j]->aim != deed.aim) continue;
        auto labels = labeled[j]->labels;
        std::erase_if(labels, [&](const Call& label) { return !judge.advances(deed, label); });
        if (labels.empty()) continue;
        nearest = apart;
        deed.labels = std::move(labels);
      }
    }
  }
  for (std::size_t i = 0; overruled != nullptr && i < deeds.size(); ++i) {
    if (kept[i].labels != given[i].labels)
      note_overruled(given[i], deeds[i], judge, demonstration.vocabulary().rules(), *overruled);
  }
  return changed;
}

}  // namespace jalad::learning
