#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jalad::support {

std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string lowercase(std::string_view text);
/// `text` as one word of a shell command, in quotes if it needs them. The word is UTF-8, and on one
/// line unless `text` ends in a line break.
std::string shell_word(const std::string& text);

/// The lines that differ, each after "- " or "+ ", with one unchanged line around them.
std::string diff(std::string_view before, std::string_view after);

/// The one of `known` that `name` is most likely a slip for, if any is near.
std::optional<std::string> nearest(std::string_view name, const std::vector<std::string>& known);

/// "unknown <what> '<name>'", followed by the nearest of `known` or, if none is near, by a list.
std::string unknown(std::string_view what, std::string_view name,
                    const std::vector<std::string>& known);

}  // namespace jalad::support
