#include "planexec/reflexes/moment.h"

#include <algorithm>

namespace jalad::reflexes {

bool Moment::can_order(const game::Unit& unit) const {
  return !view.inside(unit) &&
         std::none_of(commands.begin(), commands.end(), [&](const game::Command& command) {
           return game::contains(command.order.actors, unit.id);
         });
}

game::Units Moment::workers() const {
  return game::only(view.own(), [&](const game::Unit& unit) {
    return view.type(unit).is_worker() &&
           (claims.free(unit.id) || claims.owners.at(unit.id) != game::Claims::squad);
  });
}

void Moment::borrow(const game::Unit& unit, game::Cycle time) {
  auto& loan = loans.try_emplace(unit.id, Loan{{}, view.gathering(unit)}).first->second;
  loan.until = view.now() + time;
}

}  // namespace jalad::reflexes
