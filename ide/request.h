#pragma once

#include <string>
#include <vector>

#include "game/basics.h"
#include "support/error.h"
#include "support/fields.h"

namespace jalad::ide {

using support::Json;

/// An edit was based on something that has changed since.
class Conflict : public support::InputError {
 public:
  using InputError::InputError;
};

/// The arguments of a call. What is missing, or of the wrong kind, throws InputError.
class Request {
 public:
  explicit Request(Json json) : json_(std::move(json)) { static_cast<void>(json_.members()); }

  template <class T>
  [[nodiscard]] T get(const char* key) const {
    const auto& value = json_[key];
    try {
      return support::from_json<T>(value);
    } catch (const support::InputError& error) {
      throw support::InputError("in \"{}\": {}", key, error.what());
    }
  }
  template <class T>
  [[nodiscard]] T get(const char* key, T otherwise) const {
    return has(key) ? get<T>(key) : std::move(otherwise);
  }
  [[nodiscard]] bool has(const char* key) const {
    return json_.find(key) != nullptr && !json_[key].is_null();
  }
  [[nodiscard]] std::string text(const char* key) const { return get<std::string>(key); }
  [[nodiscard]] int number(const char* key, int least, int most,
                           std::optional<int> otherwise = {}) const {
    const int value = otherwise && !has(key) ? *otherwise : get<int>(key);
    if (value < least || value > most)
      throw support::InputError("\"{}\" must be from {} to {}", key, least, most);
    return value;
  }

 private:
  Json json_;
};

using game::largest_number;

/// Decodes base64, in which a request holds a file.
std::string bytes_in(std::string_view base64);

/// An error in text that is being typed, with the `line` and `column` that its message gives after
/// `source`. Lua's messages give only the line.
Json problem(const support::InputError& error, const std::string& source);

}  // namespace jalad::ide
