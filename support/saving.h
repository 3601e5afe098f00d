#pragma once

// Saves the state of a game or a player as a *record*: a tree of named values, which goes into one
// of Boost.Serialization's text archives. A struct that has no fields() names what is to be saved:
//
//   void saved(auto&& keep) { keep("x", x); keep("y", y); }
//
// Loading goes by those names. It passes over a name that the struct no longer has, and a member
// that the record lacks keeps its present value. So members can be added, removed and reordered,
// and so can the values of an enum that has names(). A variant's alternatives go by their place.
// List only what cannot be worked out again: no cache and no index.

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

#include "support/fields.h"

namespace jalad::support {

struct AnyVisitor {
  void operator()(auto&&... /*members*/) const {}
};

template <class T>
concept ListsSaved = requires(T& value) {
  value.saved(AnyVisitor());
};

template <class T>
concept ListsMembers = ListsSaved<T> || requires(T& value) {
  value.fields(AnyVisitor());
};

template <class T>
concept Variant = requires(T value) {
  value.valueless_by_exception();
};
template <class T>
concept Mapping = requires {
  typename T::mapped_type;
};
template <class T>
concept Collection = !std::is_same_v<T, std::string> && requires(T value) {
  value.begin();
};

template <ListsMembers T>
void list_members(T& value, auto&& visit) {
  if constexpr (ListsSaved<T>) {
    value.saved(visit);
  } else {
    value.fields(visit);
  }
}

/// A variant becomes [place, value], and a map a list of [key, value].
template <class T>
Json to_record(const T& value) {
  if constexpr (ListsMembers<T>) {
    Json::Object record;
    // One list serves saving and loading, so it is not const; this visitor only reads.
    list_members(const_cast<T&>(value), [&](const char* name, const auto& member) {
      record.emplace_back(name, to_record(member));
    });
    return record;
  } else if constexpr (Optional<T>) {
    return value ? to_record(*value) : Json();
  } else if constexpr (Variant<T>) {
    return Json::Array{value.index(),
                       std::visit([](const auto& held) { return to_record(held); }, value)};
  } else if constexpr (Collection<T>) {
    Json::Array items;
    for (const auto& item : value) {
      if constexpr (Mapping<T>) {
        items.emplace_back(Json::Array{to_record(item.first), to_record(item.second)});
      } else {
        items.push_back(to_record(item));
      }
    }
    return items;
  } else {
    return to_json(value);
  }
}

template <class... Kinds>
void take_alternative(std::variant<Kinds...>& value, std::size_t place) {
  value = std::array{std::variant<Kinds...>(Kinds())...}.at(place);
}

template <class T>
void read_record(const Json& record, T& value) {
  if constexpr (ListsMembers<T>) {
    list_members(value, [&](const char* name, auto& member) {
      if (const auto* found = record.find(name)) read_record(*found, member);
    });
  } else if constexpr (Optional<T>) {
    value.reset();
    if (!record.is_null()) read_record(record, value.emplace());
  } else if constexpr (Variant<T>) {
    take_alternative(value, record.array().at(0).integer());
    std::visit([&](auto& held) { read_record(record.array().at(1), held); }, value);
  } else if constexpr (Mapping<T>) {
    value.clear();
    for (const auto& entry : record.array()) {
      typename T::key_type key{};
      read_record(entry.array().at(0), key);
      read_record(entry.array().at(1), value[key]);
    }
  } else if constexpr (Collection<T> && requires { value.clear(); }) {
    value.clear();
    for (const auto& entry : record.array()) {
      typename T::value_type item{};
      read_record(entry, item);
      value.insert(value.end(), std::move(item));
    }
  } else if constexpr (Collection<T>) {
    for (std::size_t i = 0; i < value.size(); ++i) read_record(record.array().at(i), value[i]);
  } else if constexpr (std::is_same_v<T, std::uint64_t> || std::is_same_v<T, char>) {
    value = static_cast<T>(record.integer());
  } else {
    read_into(record, value);
  }
}

std::string to_archive(const Json& record);

/// Gives `load` the record in an archive. If the archive is of format 1, which has no names, it is
/// read as the type of that format that is called `format_1_type`. What goes wrong in either throws
/// InputError.
void from_archive(const std::string& text, std::string_view format_1_type,
                  const std::function<void(const Json&)>& load);

template <class T>
std::string save_state(const T& value) {
  return to_archive(to_record(value));
}

template <class T>
void load_state(const std::string& text, T& value, std::string_view format_1_type = "") {
  from_archive(text, format_1_type, [&](const Json& record) { read_record(record, value); });
}

}  // namespace jalad::support
