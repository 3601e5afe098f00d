#include "stratagus_bridge/read_rules.h"

#include "support/fields.h"
#include "support/installation.h"

namespace jalad::stratagus_bridge {

game::Rules read_rules(const Installation& installation) {
  auto data = support::from_json<game::RulesData>(Session(installation, "rules", "").receive());
  const game::Rules plain(data);
  support::read_file_into(support::bundled("data/roles.json"), data.roles);
  std::erase_if(data.roles, [&](const game::Role& role) {
    return !plain.find(role.human) || !plain.find(role.orc);
  });
  return game::Rules(std::move(data));
}

}  // namespace jalad::stratagus_bridge
