#include "game/rules.h"

#include "support/fields.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/registry.h"

namespace jalad::game {

using support::InputError;

namespace {
constexpr int largest_size = 16;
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
