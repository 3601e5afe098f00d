#pragma once

// For other programs: saves their values by position, in Boost.Serialization's text archives. Jalad
// itself saves by name, with saving.h, which is the better choice for new code too. Here a struct
// that has no fields() lists what is to be saved:
//
//   void saved(auto&& keep) { keep(x, y); }
//
// The number of members is saved with them, so members can be added at the end of a list: they keep
// their present values when an older archive is loaded. A list with names is taken in its order.

#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/serialization/array.hpp>
#include <boost/serialization/map.hpp>
#include <boost/serialization/set.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <chrono>
#include <optional>
#include <sstream>
#include <variant>

#include "support/error.h"
#include "support/saving.h"

namespace jalad::support {

template <ListsMembers T>
void for_each_member(T& value, auto&& visit) {
  const auto unless_a_name = [&]<class Given>(Given& given) {
    if constexpr (!std::is_same_v<std::decay_t<Given>, const char*>) visit(given);
  };
  list_members(value, [&](auto&&... given) { (unless_a_name(given), ...); });
}

template <class T>
std::string pack(const T& value) {
  std::ostringstream text;
  boost::archive::text_oarchive(text) << value;
  return std::move(text).str();
}

/// Throws InputError if `text` is not what pack() made of a T.
template <class T>
void unpack(const std::string& text, T& value) {
  try {
    std::istringstream stream(text);
    boost::archive::text_iarchive(stream) >> value;
  } catch (const std::exception& error) {
    throw InputError("it cannot be loaded: {}", error.what());
  }
}

}  // namespace jalad::support

namespace boost::serialization {

template <class Archive, jalad::support::ListsMembers T>
void serialize(Archive& archive, T& value, unsigned /*version*/) {
  int known = 0;
  jalad::support::for_each_member(value, [&](auto& /*member*/) { ++known; });
  int stored = known;
  archive& stored;
  if (stored > known) throw jalad::support::InputError("it needs a newer Jalad");
  jalad::support::for_each_member(value, [&](auto& member) {
    if (stored-- > 0) archive& member;
  });
}

template <class Archive, class Count, class Period>
void serialize(Archive& archive, std::chrono::duration<Count, Period>& value,
               unsigned /*version*/) {
  Count count = value.count();
  archive& count;
  if constexpr (Archive::is_loading::value) value = std::chrono::duration<Count, Period>(count);
}

template <class Archive, class T>
void serialize(Archive& archive, std::optional<T>& value, unsigned /*version*/) {
  bool present = value.has_value();
  archive& present;
  if constexpr (Archive::is_loading::value) value = present ? std::optional(T()) : std::nullopt;
  if (present) archive& value.value();
}

template <class Archive, class... Kinds>
void serialize(Archive& archive, std::variant<Kinds...>& value, unsigned /*version*/) {
  std::size_t index = value.index();
  archive& index;
  if constexpr (Archive::is_loading::value)
    value = std::array{std::variant<Kinds...>(Kinds())...}.at(index);
  std::visit([&](auto& held) { archive& held; }, value);
}

}  // namespace boost::serialization
