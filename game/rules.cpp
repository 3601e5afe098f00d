#include "game/rules.h"

#include "support/fields.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/registry.h"

namespace jalad::game {

using support::InputError;

namespace {
constexpr int largest_size = 16;
/// Of a spell, and likewise its cycles.
constexpr int most_damage = 100'000;
std::size_t index(TypeId id) { return static_cast<std::size_t>(id); }
}  // namespace

Rules::Rules(RulesData data) : data_(std::move(data)), links_(data_.types.size()) {
  if (data_.version != RulesData{}.version) {
    throw InputError("these rules are in format {}, which needs a newer Jalad", data_.version);
  }
  if (data_.types.empty()) throw InputError("no types; make rules with 'jalad wargus rules'");
  for (const auto& type : data_.types) {
    all_.push_back(static_cast<TypeId>(all_.size()));
    if (!ids_.emplace(type.name, all_.back()).second) {
      throw InputError("{} is defined twice", type.name);
    }
    if (type.size < 1 || type.size > largest_size) {
      throw InputError("{}: its size must be from 1 to {}", type.name, largest_size);
    }
    role_names_.push_back(type.name);
  }
  for (const auto type : all_) link(type);
  // Rounds of closure, so that a castle is a hall too. Each base enters a list once, so this ends.
  for (auto& own : links_) {
    for (std::size_t i = 0; i < own.bases.size(); ++i) {
      for (const auto base : std::vector(links(own.bases[i]).bases)) {
        if (!contains(own.bases, base)) own.bases.push_back(base);
      }
    }
  }
  kinship_.resize(all_.size() * all_.size());
  for (const auto type : all_) {
    kinship_[index(type) * all_.size() + index(type)] = 1;
    for (const auto base : links(type).bases) kinship_[index(base) * all_.size() + index(type)] = 1;
  }
  index_roles();
  hash_ = support::Hash()
              .add(support::to_json(data_.types).dump())
              .add(support::to_json(data_.roles).dump())
              .hex();
  index_magic();
  whole_hash_ = support::Hash()
                    .add(hash_)
                    .add(support::to_json(data_.spells).dump())
                    .add(support::to_json(data_.traits).dump())
                    .hex();
}

void Rules::link(TypeId type) {
  const auto& source = (*this)[type];
  auto& own = links_[index(type)];
  for (const auto& maker : source.makers) own.makers.push_back(id(maker));
  for (const auto& choice : source.needs) {
    own.needs.emplace_back();
    for (const auto& need : choice) own.needs.back().push_back(id(need));
  }
  if (source.made_with.has_value() == own.makers.empty()) {
    throw InputError("{}: give both \"made_with\" and \"makers\", or neither", source.name);
  }
  if (source.made_with && !produces(*source.made_with))
    throw InputError(R"({}: "made_with" must be build, train, upgrade or research)", source.name);
  if (source.built_on) static_cast<void>(id(*source.built_on));
  for (const auto& spell : source.spells) {
    for (const auto& need : spell.needs) static_cast<void>(id(need));
  }
  if (source.made_with == OrderKind::upgrade) {
    own.bases.insert(own.bases.end(), own.makers.begin(), own.makers.end());
  }
  for (const auto& effect : source.effects) {
    if (!effect.converts_to) continue;
    for (const auto& from : effect.applies_to) {
      links_[index(id(*effect.converts_to))].bases.push_back(id(from));
    }
  }
}

void Rules::index_roles() {
  for (const auto& [name, type] : ids_) roles_[name] = {type, type};
  for (const auto& role : data_.roles) {
    const std::array pair{id(role.human), id(role.orc)};
    for (const auto& name : {role.name, role.human, role.orc}) roles_[name] = pair;
    for (const auto type : pair) role_names_[index(type)] = role.name;
  }
}

void Rules::index_magic() {
  traits_.resize(all_.size());
  for (const auto& [trait, types] : data_.traits) {
    for (const auto& name : types) traits_[index(id(name))] |= 1 << static_cast<int>(trait);
  }
  for (const auto& spell : data_.spells) {
    if (spell.makes) static_cast<void>(id(*spell.makes));
    const bool makes = spell.working == Working::polymorph || spell.working == Working::raise;
    if (makes != spell.makes.has_value() ||
        (spell.working == Working::charm) != spell.charm.has_value())
      throw InputError(R"({}: "makes" and "charm" must go with its "working")", spell.name);
    const auto within = [](int number, int least, int most) {
      return number >= least && number <= most;
    };
    if (!within(spell.radius, 0, largest_size) || !within(spell.count, 0, most_units) ||
        !within(spell.range, 0, largest_map_side) || !within(spell.mana, 0, most_mana) ||
        !within(spell.damage, -most_damage, most_damage) ||
        !within(spell.period.count(), 0, most_damage) ||
        !within(spell.duration.count(), 0, most_damage))
      throw InputError("{}: one of its numbers is out of range", spell.name);
  }
  // The two races' casters have their spells on the same buttons, and that pairs the research too.
  for (const auto& role : data_.roles) {
    const auto& human = (*this)[id(role.human)].spells;
    const auto& orc = (*this)[id(role.orc)].spells;
    for (std::size_t i = 0; i < human.size() && human.size() == orc.size(); ++i) {
      spell_pairs_[human[i].name] = spell_pairs_[orc[i].name] = {human[i].name, orc[i].name};
      if (human[i].needs.size() != 1 || orc[i].needs.size() != 1) continue;
      const std::array pair{id(human[i].needs[0]), id(orc[i].needs[0])};
      if ((*this)[pair[0]].made_with != (*this)[pair[1]].made_with) continue;
      for (const auto upgrade : pair) {
        if (role_of(upgrade) == (*this)[upgrade].name) roles_[role_of(upgrade)] = pair;
      }
    }
  }
}

const Magic* Rules::magic(std::string_view spell) const {
  for (const auto& known : data_.spells) {
    if (known.name == spell) return &known;
  }
  return nullptr;
}

std::string Rules::spell_for(const std::string& spell, Race race) const {
  const auto pair = spell_pairs_.find(spell);
  return pair != spell_pairs_.end() ? pair->second.at(race == Race::orc ? 1 : 0) : spell;
}

std::vector<std::string> Rules::spell_names() const {
  std::vector<std::string> known;
  for (const auto& type : data_.types) {
    for (const auto& spell : type.spells) {
      if (!contains(known, spell.name)) known.push_back(spell.name);
    }
  }
  return known;
}

Rules Rules::load(const support::Path& path) {
  RulesData data;
  support::read_file_into(path, data, support::largest_small_file);
  try {
    Rules rules(std::move(data));
    // The goals are written with these.
    for (const char* role : {"worker", "hall"}) static_cast<void>(rules.require(role, Race::human));
    return rules;
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

Rules Rules::bundled() { return load(support::bundled("data/rules.json")); }

std::optional<TypeId> Rules::find(std::string_view name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

TypeId Rules::id(std::string_view name) const {
  const auto found = find(name);
  return found ? *found : support::look_up(ids_, std::string(name), "type");
}

const std::array<TypeId, 2>* Rules::resolve_both(std::string_view role) const {
  return roles_.find(role);
}

std::optional<TypeId> Rules::resolve(std::string_view role, Race race) const {
  const auto* types = resolve_both(role);
  return types == nullptr ? std::nullopt : std::optional((*types)[race == Race::orc ? 1 : 0]);
}

TypeId Rules::require(std::string_view role, Race race) const {
  if (const auto type = resolve(role, race)) return *type;
  throw InputError(R"(these rules have no '{}'; add it to their "roles")", role);
}

const std::string& Rules::role_of(TypeId id) const { return role_names_[index(id)]; }

std::vector<std::string> Rules::role_and_type_names() const {
  std::vector<std::string> known;
  for (const auto& role : data_.roles) known.push_back(role.name);
  for (const auto& type : data_.types) known.push_back(type.name);
  return known;
}

bool Rules::leads_to(TypeId means, TypeId product) const {
  std::vector<TypeId> needed{product};
  for (std::size_t i = 0; i < needed.size(); ++i) {
    auto more = needs(needed[i]);
    if ((*this)[needed[i]].made_with != OrderKind::build) more.push_back(makers(needed[i]));
    for (const auto& choice : more) {
      for (const auto type : choice) {
        if (type == means) return true;
        if (!contains(needed, type)) needed.push_back(type);
      }
    }
  }
  return false;
}

}  // namespace jalad::game
