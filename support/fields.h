#pragma once

// Conversion between structs and JSON. A struct lists its members once:
//
//   void fields(auto&& visit) { visit("x", x); visit("y", y); }
//
// and an enum names its values with a function `names(Enum)` in its own namespace. Reading keeps
// the present value of a member that the JSON leaves out, and refuses a key that it does not know.

#include <chrono>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

namespace jalad::support {

template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) {
  names(value);
};
template <class T>
concept Optional = requires(T value) {
  value.has_value();
};
template <class T>
concept List = requires(T value) {
  value.emplace_back();
};
template <class T>
concept Duration = requires {
  typename T::period;
};

template <NamedEnum Enum>
std::string name_of(Enum value) {
  return names(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
std::optional<Enum> find_named(std::string_view name) {
  const auto all = names(Enum{});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (name == all[i]) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

template <NamedEnum Enum>
Enum parse_named(std::string_view name, std::string_view what = "value") {
  if (const auto value = find_named<Enum>(name)) return *value;
  const auto all = names(Enum{});
  throw InputError("{}", unknown(what, name, {all.begin(), all.end()}));
}

/// Members that are absent optionals or empty lists are left out.
template <class T>
Json to_json(const T& value) {
  if constexpr (NamedEnum<T>) {
    return name_of(value);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<std::int64_t>(value);
  } else if constexpr (std::is_convertible_v<T, Json>) {
    return value;
  } else if constexpr (Duration<T>) {
    return value.count();
  } else if constexpr (Optional<T>) {
    return value ? to_json(*value) : Json();
  } else if constexpr (List<T>) {
    Json::Array array;
    for (const auto& item : value) array.push_back(to_json(item));
    return array;
  } else {
    Json::Object object;
    // One list of fields serves reading and writing, so it is not const; this visitor only reads.
    const_cast<T&>(value).fields([&]<class Member>(const char* key, const Member& member) {
      if constexpr (Optional<Member> || List<Member>) {
        if (member == Member()) return;
      }
      object.emplace_back(key, to_json(member));
    });
    return object;
  }
}

template <class T>
T from_json(const Json& json);

template <class T>
void read_into(const Json& json, T& value) {
  if constexpr (NamedEnum<T>) {
    value = parse_named<T>(json.string());
  } else if constexpr (std::is_enum_v<T>) {
    value = T{from_json<std::underlying_type_t<T>>(json)};
  } else if constexpr (std::is_same_v<T, Json>) {
    value = json;
  } else if constexpr (std::is_same_v<T, bool>) {
    value = json.boolean();
  } else if constexpr (std::is_integral_v<T>) {
    if (!std::in_range<T>(json.integer())) throw InputError("{} is out of range", json.integer());
    value = static_cast<T>(json.integer());
  } else if constexpr (std::is_floating_point_v<T>) {
    value = json.number();
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = json.string();
  } else if constexpr (Duration<T>) {
    value = T(from_json<typename T::rep>(json));
  } else if constexpr (Optional<T>) {
    value = json.is_null() ? T() : T(from_json<typename T::value_type>(json));
  } else if constexpr (List<T>) {
    value.clear();
    for (const auto& item : json.array()) read_into(item, value.emplace_back());
  } else {
    for (const auto& member : json.members()) {
      bool known = false;
      try {
        value.fields([&](const char* key, auto& field) {
          if (known || member.first != key) return;
          known = true;
          read_into(member.second, field);
        });
      } catch (const InputError& error) {
        throw InputError("in \"{}\": {}", member.first, error.what());
      }
      if (known) continue;
      std::vector<std::string> keys;
      value.fields([&](const char* key, auto& /*field*/) { keys.emplace_back(key); });
      throw InputError("{}", unknown("key", member.first, keys));
    }
  }
}

template <class T>
T from_json(const Json& json) {
  T value{};
  read_into(json, value);
  return value;
}

/// Reads a JSON file over `value`.
template <class T>
void read_file_into(const Path& path, T& value, std::size_t limit = largest_input) {
  const auto json = Json::read(path, limit);
  try {
    read_into(json, value);
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

}  // namespace jalad::support
