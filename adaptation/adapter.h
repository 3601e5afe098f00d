#pragma once

#include <optional>
#include <string>
#include <vector>

#include "behaviors/vocabulary.h"
#include "support/random.h"
#include "support/registry.h"

namespace jalad::adaptation {

struct AdaptationConfig {
  std::string method = "similarity";
  bool structural = true;

  void fields(auto&& visit) {
    visit("method", method);
    visit("structural", structural);
  }
};

/// What adaptation did, a sentence each, for the trace.
using Changes = std::vector<std::string>;

/// Fits cases to the present state: a behavior when it is chosen, and its actors and places just
/// before each order goes out.
class Adapter {
 public:
  virtual ~Adapter() = default;

  /// `behavior` has its parameters bound, and its goal matches `goal`.
  virtual Changes fit(behaviors::Behavior& behavior, const behaviors::Call& goal,
                      const behaviors::Vocabulary& vocabulary, const game::View& view,
                      const AdaptationConfig& config) const = 0;

  /// The `count` of `candidates` that best suit an action at `place`, best first.
  [[nodiscard]] virtual game::Units choose_actors(const behaviors::Action& action,
                                                  game::Units candidates, int count,
                                                  game::Tile place,
                                                  const game::View& view) const = 0;

  /// The corner for a building of type `building`, or without one, a tile to go to. `random` is
  /// the game's seeded stream, for choosing between places that are about as good.
  [[nodiscard]] virtual std::optional<game::Tile> choose_place(const behaviors::Action& action,
                                                               std::optional<game::TypeId> building,
                                                               const game::Survey& survey,
                                                               const game::View& view,
                                                               support::Random& random) const = 0;
};

support::Registry<Adapter> standard_adapters();

}  // namespace jalad::adaptation
