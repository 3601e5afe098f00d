#include "stratagus_bridge/greeting.h"

#include "game/basics.h"
#include "support/fields.h"

namespace jalad::stratagus_bridge {

Greeting Greeting::receive(Session& session) {
  using Names = std::vector<std::string>;
  const auto message = session.receive();
  return {message["version"].string(), support::from_json<Names>(message["stock_ais"]),
          support::from_json<Names>(message["spells"])};
}

void Greeting::require_ai(const std::string& name) const {
  if (!name.empty() && !game::contains(stock_ais, name)) throw UnknownAi(name, stock_ais);
}

}  // namespace jalad::stratagus_bridge
