#include "planexec/reflexes/lua_module.h"

#include "behaviors/unit_class.h"
#include "planexec/reflexes/arguments.h"
#include "support/fields.h"
#include "support/installation.h"

namespace jalad::reflexes {
namespace {

using support::InputError;
using support::Json;

constexpr support::SandboxLimits limits{16 << 20, 1'000'000};
constexpr int longest_loan = 30 * 60;

support::Script start(const LuaModule::Source& source) {
  return {support::bundled("planexec/reflexes/modules.lua"),
          [code = source.code](const std::string& /*name*/) { return code; }, limits};
}

int whole(const Json& number) {
  constexpr double largest = 1e9;
  return static_cast<int>(std::clamp(number.number(), -largest, largest));
}

const Json& argument(const Json::Array& question, std::size_t index) {
  if (index >= question.size())
    throw InputError("{}() needs another argument", question[0].string());
  return question[index];
}

behaviors::UnitClass class_of(const std::string& name, const game::Rules& rules) {
  behaviors::UnitClass units(rules, name);
  if (!units.valid())
    throw InputError("{}", support::unknown("role", name, behaviors::UnitClass::known(rules)));
  return units;
}

Json listed(const game::Units& units, const Moment& now) {
  Json::Array list;
  for (const auto* unit : units) {
    const bool own = unit->owner == now.view.me().slot;
    list.push_back(Json::object({{"id", support::to_json(unit->id)},
                                 {"role", now.view.rules().role_of(unit->type)},
                                 {"x", unit->tile.x},
                                 {"y", unit->tile.y},
                                 {"hp", unit->hit_points},
                                 {"max_hp", now.view.type(*unit).hit_points},
                                 {"amount", unit->amount},
                                 {"idle", unit->idle()},
                                 {"free", own && now.free(*unit)}}));
  }
  return list;
}

/// By a unit's table, or its id.
game::UnitId id_of(const Json& unit) {
  return game::UnitId(
      whole(std::holds_alternative<Json::Object>(unit.value()) ? unit["id"] : unit));
}

/// A reflex never decides what is made.
game::Order order_from(const Json& given) {
  const std::vector<std::string> keys{"kind", "units", "x", "y", "target"};
  for (const auto& member : given.members()) {
    if (!game::contains(keys, member.first))
      throw InputError("{}", support::unknown("key", member.first, keys));
  }
  game::Order order{.kind = support::parse_named<game::OrderKind>(given["kind"].string(), "order")};
  if (order.kind > game::OrderKind::repair)
    throw InputError("a reflex cannot {}", given["kind"].string());
  for (const auto& unit : given["units"].array()) order.actors.push_back(id_of(unit));
  if (given.find("x") != nullptr || given.find("y") != nullptr)
    order.tile = {whole(given["x"]), whole(given["y"])};
  if (const auto* target = given.find("target")) order.target = id_of(*target);
  return order;
}

Json answer(const Json::Array& question, bool acting, const behaviors::Vocabulary& vocabulary,
            Moment& now) {
  const auto& [view, rules] = std::tie(now.view, now.view.rules());
  const auto& name = question.at(0).string();
  if (name == "own") return listed(class_of(argument(question, 1).string(), rules).own(view), now);
  if (name == "enemies")
    return listed(class_of(argument(question, 1).string(), rules).enemies(view), now);
  if (name == "mines") return listed(view.mines(), now);
  if (name == "sensor") {
    const auto& sensor = vocabulary.sensor(argument(question, 1).string());
    const auto word =
        sensor.argument == behaviors::Sensor::Argument::none ? "" : argument(question, 2).string();
    if (sensor.argument == behaviors::Sensor::Argument::units) class_of(word, rules);
    return sensor.read(view, word);
  }
  if (!acting) throw InputError("only an act can {}", name);
  if (name == "order") {
    now.order(order_from(argument(question, 1)));
  } else if (const auto* unit = view.find(id_of(argument(question, 1)));
             unit != nullptr && unit->owner == view.me().slot) {
    now.borrow(*unit, game::Cycle(std::clamp(whole(argument(question, 2)), 0, longest_loan)));
  }
  return {};
}

/// As the script packs a table: a list of its keys and values. Null for none, since an older
/// function may count on its second parameter being nil.
Json packed(const Arguments& arguments) {
  if (arguments.empty()) return {};
  Json::Array list;
  for (int place = 0; const auto& [name, value] : arguments) {
    ++place;
    if (value.kind != Value::Kind::nil)
      list.insert(list.end(), {name.empty() ? Json(place) : Json(name), meaning_of(value)});
  }
  return list;
}

}  // namespace

LuaModule& LuaModule::operator=(const LuaModule& other) {
  memory_ = other.memory_;
  script_.reset();
  return *this;
}

Repertoire LuaModule::list(const Source& source) {
  if (source.code.empty()) return {};
  const auto found = start(source).call({source.name}, [](const Json::Array& question) -> Json {
    throw InputError("{}() works only within a sense or an act", question.at(0).string());
  });
  return {support::from_json<std::vector<std::string>>(found["senses"]),
          support::from_json<std::vector<std::string>>(found["acts"])};
}

std::variant<double, std::string> LuaModule::call(const Source& source, const std::string& kind,
                                                  const std::string& name,
                                                  const behaviors::Vocabulary& vocabulary,
                                                  Moment& now) {
  return call_with(source, kind, name, {}, vocabulary, now);
}

std::variant<double, std::string> LuaModule::call_with(
    const Source& source, const std::string& kind, const std::string& name,
    const Arguments& arguments, const behaviors::Vocabulary& vocabulary, Moment& now) {
  if (!script_) script_ = start(source);
  try {
    const auto result = script_->call(
        {source.name, kind, name, Json::parse(memory_, "the memory"), packed(arguments)},
        [&](const Json::Array& question) {
          return answer(question, kind == "acts", vocabulary, now);
        });
    memory_ = result["memory"].dump();
    const auto& value = result["value"];
    if (const auto* word = std::get_if<std::string>(&value.value())) return *word;
    return value.is_null() ? 0 : value.number();
  } catch (const InputError& error) {
    throw InputError("{} (in {}.{}, at cycle {})", error.what(), kind, name,
                     now.view.now().count());
  }
}

}  // namespace jalad::reflexes
