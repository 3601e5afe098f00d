#include "stratagus_bridge/greeting.h"

#include "game/basics.h"
#include "stratagus_bridge/script_name.h"
#include "support/fields.h"

namespace jalad::stratagus_bridge {

Greeting Greeting::receive(Session& session) {
  using Names = std::vector<std::string>;
  const auto message = session.receive();
  return {message["version"].string(), support::from_json<Names>(message["stock_ais"]),
          support::from_json<Names>(message["spells"]), message["types"]};
}

void Greeting::require_ai(const std::string& name) const {
  if (name.empty() || name.starts_with(script_prefix)) return;
  if (!game::contains(stock_ais, name)) throw UnknownAi(name, stock_ais);
}

std::optional<std::string> Greeting::difference_from(const game::Rules& rules) const {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> changes;
  for (const auto& type : support::from_json<std::vector<game::Type>>(types)) {
    const auto known = rules.find(type.name);
    if (known && rules[*known] == type) continue;
    std::vector<std::string> fields;
    const auto theirs = support::to_json(type);
    const auto ours = known ? support::to_json(rules[*known]) : support::Json::object();
    for (const auto& [one, other] : {std::pair{&ours, &theirs}, {&theirs, &ours}}) {
      for (const auto& [key, value] : one->members()) {
        const auto* same = other->find(key);
        if ((same == nullptr || *same != value) && !game::contains(fields, key))
          fields.push_back(key);
      }
    }
    changes.push_back(
        fmt::format("{} ({})", type.name, known ? support::join(fields, ", ") : "new"));
  }
  if (changes.empty()) return std::nullopt;
  const auto more = changes.size() - std::min(changes.size(), most_named);
  changes.resize(changes.size() - more);
  return fmt::format(
      "the rules of this Wargus differ from those in use, in {}{}. Save them with 'jalad wargus "
      "rules -o FILE', and give --rules FILE",
      support::join(changes, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace jalad::stratagus_bridge
