#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/type.h"
#include "support/files.h"
#include "support/name_map.h"

namespace jalad::game {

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

  void fields(auto&& visit) {
    visit("version", version);
    visit("origin", origin);
    visit("roles", roles);
    visit("types", types);
  }
};

/// The rules of the game, checked and indexed.
class Rules {
 public:
  explicit Rules(RulesData data);
  static Rules load(const support::Path& path);
  static Rules bundled();

  [[nodiscard]] const RulesData& data() const { return data_; }
  /// Covers types and roles, but not the origin.
  [[nodiscard]] const std::string& hash() const { return hash_; }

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

 private:
  struct Links {
    std::vector<TypeId> makers;
    std::vector<std::vector<TypeId>> needs;
    std::vector<TypeId> bases;
  };

  [[nodiscard]] const Links& links(TypeId id) const { return links_[static_cast<std::size_t>(id)]; }
  void link(TypeId type);
  void index_roles();

  RulesData data_;
  std::string hash_;
  std::vector<TypeId> all_;
  std::vector<Links> links_;
  std::map<std::string, TypeId, std::less<>> ids_;
  support::NameMap<std::array<TypeId, 2>> roles_;
  std::vector<char> kinship_;  // For each base and then each type, is_a().
  std::vector<std::string> role_names_;
};

}  // namespace jalad::game
