#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "behaviors/condition.h"
#include "game/basics.h"

namespace jalad::reflexes {

/// Where something stands in its file. It is no part of what a plan says, so any two are equal.
struct Place {
  int line = 1;
  int column = 1;

  bool operator==(const Place& /*other*/) const { return true; }
};

struct Name {
  std::string text;
  Place place;

  bool operator==(const Name&) const = default;
};

/// A sense with its test. Without a value, it holds if it is not 0.
struct Sense {
  Name name;
  std::variant<std::monostate, double, std::string> value;
  behaviors::Relation relation = behaviors::Relation::equal;
  bool bare = false;  ///< Without parentheses. In an action pattern it can then be an act.

  bool operator==(const Sense&) const = default;
};

/// All of them must hold.
using Senses = std::vector<Sense>;

enum class TimeUnit { hours, minutes, seconds, hz, pm, none };
constexpr auto names(TimeUnit /*tag*/) {
  return std::array{"hours", "minutes", "seconds", "hz", "pm", "none"};
}

/// A time, or a frequency as the time between two firings.
struct Span {
  TimeUnit unit = TimeUnit::seconds;
  double amount = 0;

  bool operator==(const Span&) const = default;
  /// In game time, where `none` counts beats.
  [[nodiscard]] game::Cycle cycles() const;
};

/// A drive, or an element of a competence.
struct Element {
  std::string name;
  Senses trigger;
  Name action;
  std::optional<Span> frequency;  ///< Of a drive.
  std::optional<int> retries;     ///< Of a competence's element.
  std::string comment;

  bool operator==(const Element&) const = default;
};

/// By priority, the highest first.
using Levels = std::vector<std::vector<Element>>;

struct Competence {
  Name name;
  std::optional<Span> time;
  Senses goal;  ///< Without any, it is never reached.
  Levels elements;
  std::string comment;

  bool operator==(const Competence&) const = default;
};

struct ActionPattern {
  Name name;
  std::optional<Span> time;
  Senses steps;
  std::string comment;

  bool operator==(const ActionPattern&) const = default;
};

struct DriveCollection {
  std::string kind = "SRDC";  ///< Or DC, RDC or SDC.
  std::string name = "reflexes";
  Senses goal;
  Levels drives;
  std::string comment;

  bool operator==(const DriveCollection&) const = default;
};

/// A POSH plan, as a .lap file holds it.
struct Plan {
  std::vector<std::string> documentation;  ///< Title, author and remarks.
  std::vector<ActionPattern> patterns;
  std::vector<Competence> competences;
  std::optional<DriveCollection> collection;

  bool operator==(const Plan&) const = default;
};

/// The elements of all levels, in order.
std::vector<const Element*> flattened(const Levels& levels);

}  // namespace jalad::reflexes
