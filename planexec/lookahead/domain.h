#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planexec/htn/search.h"
#include "planexec/lookahead/forecast.h"

namespace jalad::lookahead {

/// What an htn::Task stands for.
struct Work {
  enum class Kind {
    have,     ///< The quota, by a case if there is one.
    produce,  ///< The quota, by ordering the product.
    order,    ///< The one order that makes the quota. Only this is primitive.
    help,     ///< As many more of the product as finish the goal soonest, or none.
    feed,     ///< The farms that the rest of the plan needs.
  };
  static constexpr int most_count = 255;
  static constexpr int most_sources = 254;

  Kind kind = Kind::have;
  Quota quota;
  std::optional<int> source;

  static Work of(htn::Task task);
  [[nodiscard]] htn::Task task() const;
};

/// A problem as the search sees it. Its cost is the time until the goal holds. Where one step comes
/// before another, it only has to be ordered first.
class Domain {
 public:
  using State = Forecast;
  static constexpr bool monotone = true;

  explicit Domain(Problem problem);

  /// The network that the search starts from.
  [[nodiscard]] htn::Network tasks() const;

  [[nodiscard]] static bool primitive(htn::Task task) {
    return Work::of(task).kind == Work::Kind::order;
  }
  [[nodiscard]] static bool holds(htn::Task task, const Forecast& state);
  [[nodiscard]] std::vector<htn::Network> methods(htn::Task task, const Forecast& state,
                                                  const htn::Network& network) const;
  [[nodiscard]] std::optional<Forecast> apply(htn::Task task, const Forecast& state) const;
  [[nodiscard]] bool solved(const Forecast& state) const;
  [[nodiscard]] std::optional<int> cost(const Forecast& state, const htn::Network& network) const;
  [[nodiscard]] static std::uint64_t hash(const Forecast& state) { return state.hash(); }
  [[nodiscard]] const htn::Relaxation& relaxation() const { return relaxation_; }
  [[nodiscard]] std::vector<htn::Atom> facts(const Forecast& state) const;
  [[nodiscard]] std::optional<htn::Atom> aim(htn::Task task) const;

 private:
  [[nodiscard]] htn::Atom atom(Quota quota) const;
  [[nodiscard]] std::optional<htn::Network> by_rules(Work work, const Forecast& state) const;
  [[nodiscard]] std::vector<htn::Network> helps(int product, const Forecast& state) const;

  Problem problem_;
  Counts most_{};  // The greatest count that a plan can come to.
  Counts first_atom_{};
  htn::Relaxation relaxation_;
};

}  // namespace jalad::lookahead
