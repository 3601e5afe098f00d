#pragma once

// The remarks after `;` and `#` in a .lap file. They are no part of a Plan, so a program that
// prints a changed plan carries them over from the text that it read.

#include <string>
#include <vector>

namespace jalad::reflexes {

struct Remarks {
  std::vector<std::string> above;
  std::string beside;
};

/// Where remarks can stand, besides the named parts. No name has a space.
constexpr auto plan_start = "the plan";
constexpr auto plan_documentation = "the documentation";
constexpr auto plan_drives = "the drives";
constexpr auto plan_end = "the end";

/// A part of a plan, or an element of one, with the remarks that were written at it.
struct Spot {
  std::string part;
  std::string element;  ///< Empty for the part itself.
  int line = 1;
  Remarks remarks;
};

/// In the order of the text, which must be a plan.
std::vector<Spot> spots_in(std::string_view text);

/// A printed plan, with all the remarks of a written one. Those whose part or element is gone go
/// above the next.
std::string with_remarks(const std::string& printed, std::string_view written);

}  // namespace jalad::reflexes
