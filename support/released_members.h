#pragma once

// Programs take structs apart, as in `auto [node, status, reason] = change`, and a new member would
// break them. So a released struct that grows lists the members that it was released with:
//
//   static constexpr std::tuple released{&Change::node, &Change::status, &Change::reason};
//
// and its namespace says `using support::get;`. A structured binding then gives just those.

#include <tuple>
#include <type_traits>
#include <utility>

namespace jalad::support {

template <class T>
concept HasGrown = std::is_same_v<T, std::remove_cv_t<T>> && requires {
  T::released;
};

template <std::size_t Index, class T>
requires HasGrown<std::remove_cvref_t<T>>
constexpr auto&& get(T&& value) {
  return std::forward<T>(value).*std::get<Index>(std::remove_cvref_t<T>::released);
}

}  // namespace jalad::support

template <jalad::support::HasGrown T>
struct std::tuple_size<T> : std::tuple_size<decltype(T::released)> {};

template <std::size_t Index, jalad::support::HasGrown T>
struct std::tuple_element<Index, T> {
  using type = std::remove_reference_t<decltype(jalad::support::get<Index>(std::declval<T&>()))>;
};
