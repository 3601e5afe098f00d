#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "support/files.h"

namespace jalad::support {

/// A JSON value. It keeps RapidJSON, which reads and writes it, out of every other file.
/// Objects keep their members in order. Asking for the wrong kind throws InputError.
class Json {
 public:
  using Array = std::vector<Json>;
  using Member = std::pair<std::string, Json>;
  using Object = std::vector<Member>;
  using Value =
      std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object>;

  Json();
  Json(bool value);
  Json(std::int64_t value);
  template <std::integral Integer>
  Json(Integer value) : Json(static_cast<std::int64_t>(value)) {}
  Json(double value);
  Json(std::string value);
  Json(const char* value);
  Json(Array value);
  Json(Object value);
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json object(std::initializer_list<Member> members = {});

  /// Errors read "<source>:<line>:<column>: ...", counting lines from `first_line`. A key that
  /// an object has twice gets a warning on standard error, and both members are kept.
  static Json parse(std::string_view text, std::string_view source, int first_line = 1);
  /// `limit` is as for read_bytes().
  static Json read(const Path& path, std::size_t limit = largest_input);

  /// On one line.
  [[nodiscard]] std::string dump() const;
  /// One line for each value down to `depth` levels, and a final line end.
  [[nodiscard]] std::string pretty(int depth) const;

  [[nodiscard]] const Value& value() const { return value_; }
  [[nodiscard]] bool is_null() const { return value_.index() == 0; }
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] const Array& array() const;
  [[nodiscard]] const Object& members() const;

  [[nodiscard]] const Json* find(std::string_view key) const;
  const Json& operator[](std::string_view key) const;
  Json& set(std::string_view key, Json value);

  bool operator==(const Json& other) const;

 private:
  Value value_;
};

}  // namespace jalad::support
