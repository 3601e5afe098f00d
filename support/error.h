#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace jalad::support {

/// Bad usage or input: exit code 2. The message names the file, the line, the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// What was to be written could not be, so that other input would fare no better.
class OutputError : public InputError {
 public:
  using InputError::InputError;
};

/// A script has passed one of its limits.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

/// The engine crashed, hung or fell out of step: exit code 3.
class EngineError : public std::runtime_error {
 public:
  template <class... Args>
  explicit EngineError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Work was stopped on request.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("it was cancelled") {}
};

}  // namespace jalad::support
