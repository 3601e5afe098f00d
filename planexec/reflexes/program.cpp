#include "planexec/reflexes/program.h"

#include "behaviors/unit_class.h"
#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/linking.h"
#include "support/fields.h"

namespace jalad::reflexes {
namespace {

std::vector<behaviors::Call> every_reading(const behaviors::Vocabulary& vocabulary) {
  using Argument = behaviors::Sensor::Argument;
  std::vector<behaviors::Call> calls;
  const auto units = behaviors::UnitClass::known(vocabulary.rules());
  for (const auto& [name, sensor] : vocabulary.sensors()) {
    if (sensor.argument == Argument::none && !sensor.needs_party) calls.push_back({name});
    if (sensor.argument == Argument::units) {
      for (const auto& word : units) calls.push_back({name, {word}});
    }
    if (sensor.argument == Argument::resource) {
      for (const auto* word : names(game::Resource{})) calls.push_back({name, {word}});
    }
  }
  return calls;
}

Repertoire with_lua(const behaviors::Vocabulary& vocabulary, const LuaModule::Source& lua) {
  auto all = standard_repertoire(vocabulary);
  const auto own = LuaModule::list(lua);
  for (const auto& [list, more] : {std::pair{&all.senses, &own.senses}, {&all.acts, &own.acts}}) {
    for (const auto& name : *more) {
      // Release 1 did not have these senses, so its users were free to take their names.
      if (list == &all.senses &&
          (name == "odds" || name == "gap" || name.starts_with("approaching-") ||
           name.starts_with("intruding-")))
        std::replace(list->begin(), list->end(), name, "bundled-" + name);
      if (game::contains(*list, name))
        throw support::InputError("{}: Jalad has a '{}' already; give yours another name", lua.name,
                                  name);
      list->push_back(name);
    }
  }
  return all;
}

Plan runnable(const std::string& text, const std::string& source) {
  auto plan = parse_plan(text, source);
  if (!plan.collection)
    throw support::InputError("{}:1:1: the plan has no drive collection, so nothing would run",
                              source);
  return plan;
}

}  // namespace

Repertoire standard_repertoire(const behaviors::Vocabulary& vocabulary) {
  Repertoire all;
  for (const auto& [name, arguments] : every_reading(vocabulary))
    all.senses.push_back(arguments.empty() ? name : name + "-" + behaviors::word(arguments[0]));
  all.senses.insert(all.senses.end(), constant_senses.begin(), constant_senses.end());
  for (const auto* name : names(Act{})) all.acts.emplace_back(name);
  all.numeric = all.senses.size();
  return all;
}

Program::Program(const ReflexConfig& chosen, behaviors::Vocabulary words, const std::string& source)
    : config(chosen),
      vocabulary(std::move(words)),
      lua{lua_beside(source).string(), chosen.lua},
      sensors(every_reading(vocabulary)),
      repertoire(with_lua(vocabulary, lua)),
      posh(runnable(chosen.plan, source), repertoire, source) {}

std::vector<std::string> Program::warnings(const std::string& source) const {
  return unused_arguments(parse_plan(config.plan, source), repertoire,
                          standard_repertoire(vocabulary), source);
}

}  // namespace jalad::reflexes
