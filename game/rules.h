#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/magic.h"
#include "game/type.h"
#include "support/files.h"
#include "support/name_map.h"
#include "support/released_members.h"

namespace jalad::game {

using support::get;

enum class Race { human, orc, neutral };
constexpr auto names(Race /*tag*/) { return std::array{"human", "orc", "neutral"}; }

/// The two races' names for one role.
struct Role {
  std::string name;
  std::string human;
  std::string orc;

  bool operator==(const Role&) const = default;
  void fields(auto&& visit) {
    visit("name", name);
    visit("human", human);
    visit("orc", orc);
  }
};

/// The contents of a rules file.
struct RulesData {
  int version = 1;
  std::string origin;
  std::vector<Role> roles;
  std::vector<Type> types;
  /// Release 1 wrote neither of these. Without them, no spell does anything and nothing is hidden.
  std::vector<Magic> spells;
  std::vector<Bearers> traits;

  static constexpr std::tuple released{&RulesData::version, &RulesData::origin, &RulesData::roles,
                                       &RulesData::types};

  void fields(auto&& visit) {
    visit("version", version);
    visit("origin", origin);
    visit("roles", roles);
    visit("types", types);
    visit("spells", spells);
    visit("traits", traits);
  }
};

/// The rules of the game, checked and indexed.
class Rules {
 public:
  explicit Rules(RulesData data);
  static Rules load(const support::Path& path);
  static Rules bundled();

  [[nodiscard]] const RulesData& data() const { return data_; }
  /// Covers types and roles, which is what traces and run folders go by.
  [[nodiscard]] const std::string& hash() const { return hash_; }
  /// Covers all but the origin.
  [[nodiscard]] const std::string& whole_hash() const { return whole_hash_; }

  const Type& operator[](TypeId id) const { return data_.types[static_cast<std::size_t>(id)]; }
  [[nodiscard]] const std::vector<TypeId>& all() const { return all_; }
  [[nodiscard]] std::optional<TypeId> find(std::string_view name) const;
  /// Throws InputError, with a suggestion, for a name that the rules do not have.
  [[nodiscard]] TypeId id(std::string_view name) const;

  /// The type that plays a role for `race`. A type's own name stands for its role, if it has one.
  [[nodiscard]] std::optional<TypeId> resolve(std::string_view role, Race race) const;
  /// As resolve(), for humans and then for orcs. Null if there is no such role or type.
  [[nodiscard]] const std::array<TypeId, 2>* resolve_both(std::string_view role) const;
  /// As resolve(), but throws InputError if these rules have no such role.
  [[nodiscard]] TypeId require(std::string_view role, Race race) const;
  /// The type's role, or without one, its name.
  [[nodiscard]] const std::string& role_of(TypeId id) const;
  [[nodiscard]] std::vector<std::string> role_and_type_names() const;

  [[nodiscard]] const std::vector<TypeId>& makers(TypeId id) const { return links(id).makers; }
  [[nodiscard]] const std::vector<std::vector<TypeId>>& needs(TypeId id) const {
    return links(id).needs;
  }
  /// Whether `type` is `base` or grew out of it, as a keep is a hall and a ranger an archer.
  [[nodiscard]] bool is_a(TypeId type, TypeId base) const {
    return kinship_[static_cast<std::size_t>(base) * all_.size() +
                    static_cast<std::size_t>(type)] != 0;
  }
  /// Whether making `product` needs `means`, directly or through others. Builders do not count.
  [[nodiscard]] bool leads_to(TypeId means, TypeId product) const;

  [[nodiscard]] bool has(TypeId type, Trait trait) const {
    return (traits_[static_cast<std::size_t>(type)] >> static_cast<int>(trait) & 1) != 0;
  }
  /// Null if the rules do not say what the spell does.
  [[nodiscard]] const Magic* magic(std::string_view spell) const;
  /// The spell that has the same button for `race`, as death and decay has blizzard's.
  [[nodiscard]] std::string spell_for(const std::string& spell, Race race) const;
  [[nodiscard]] std::vector<std::string> spell_names() const;

 private:
  struct Links {
    std::vector<TypeId> makers;
    std::vector<std::vector<TypeId>> needs;
    std::vector<TypeId> bases;
  };

  [[nodiscard]] const Links& links(TypeId id) const { return links_[static_cast<std::size_t>(id)]; }
  void link(TypeId type);
  void index_roles();
  void index_magic();

  RulesData data_;
  std::string hash_;
  std::string whole_hash_;
  std::vector<TypeId> all_;
  std::vector<Links> links_;
  std::map<std::string, TypeId, std::less<>> ids_;
  support::NameMap<std::array<TypeId, 2>> roles_;
  std::vector<char> kinship_;  // For each base and then each type, is_a().
  std::vector<std::string> role_names_;
  std::vector<unsigned char> traits_;  // For each type, a bit for each trait.
  std::map<std::string, std::array<std::string, 2>> spell_pairs_;
};

}  // namespace jalad::game
