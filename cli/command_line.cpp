#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <charconv>

#include "cli/syntax.h"

namespace jalad::cli {
namespace {

std::optional<std::string> mistyped_option(const CLI::App& app) {
  std::vector<std::string> known;
  for (const auto* option : app.get_options()) {
    for (const auto& word : option->get_lnames()) known.push_back("--" + word);
  }
  for (const auto& word : app.remaining()) {
    if (word.size() > 2 && word.starts_with("--"))
      return support::unknown("option", word.substr(0, word.find('=')), known);
  }
  return std::nullopt;
}

/// CLI11 would only say that something is required, or was not expected.
std::optional<std::string> mistyped_word(const CLI::App& app) {
  if (!app.get_subcommands().empty()) return mistyped_word(*app.get_subcommands()[0]);
  std::vector<std::string> names;
  for (const auto* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (names.empty()) return mistyped_option(app);
  return app.remaining().empty() ? "name a command: " + support::join(names, ", ")
                                 : support::unknown("command", app.remaining()[0], names);
}

/// Rewrites a whole number without its leading zeros, or says why it is none.
std::string as_decimal(std::string& word) {
  if (word.empty()) return "";  // That is for the option's own check.
  auto digits = CLI::detail::trim_copy(word);
  if (digits.starts_with('+')) digits.erase(0, 1);
  const char* end = digits.data() + digits.size();
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error == std::errc::result_out_of_range) return fmt::format("{} is out of range", word);
  if (error != std::errc() || stop != end)
    return fmt::format("'{}' is not a whole number; write one in decimal digits", word);
  word = std::to_string(number);
  return "";
}

/// CLI11 would read 010 as octal and 0x10 as hexadecimal.
void read_numbers_as_decimal(CLI::App& app) {
  for (auto* option : app.get_options()) {
    const auto type = option->get_type_name();
    if (type.starts_with("INT") || type.starts_with("UINT"))
      option->transform(CLI::Validator(as_decimal, ""));
  }
  for (auto* command : app.get_subcommands({})) read_numbers_as_decimal(*command);
}

void describe(const CLI::App& app, const std::string& name, std::vector<CommandHelp>& all) {
  CommandHelp help{name, app.get_description()};
  for (const auto* command : app.get_subcommands({})) help.commands.push_back(command->get_name());
  for (const auto* option : app.get_options()) {
    auto& added = help.options.emplace_back();
    for (const auto& letter : option->get_snames()) added.names.push_back("-" + letter);
    for (const auto& word : option->get_lnames()) added.names.push_back("--" + word);
    if (added.names.empty()) added.names = {option->get_name()};
    if (option->get_items_expected_max() > 0) added.value = option->get_type_name();
    added.text = option->get_description();
  }
  all.push_back(std::move(help));
  for (const auto* command : app.get_subcommands({}))
    describe(*command, (name.empty() ? "" : name + " ") + command->get_name(), all);
}

}  // namespace

std::vector<CommandHelp> describe_commands() {
  std::vector<CommandHelp> all;
  CLI::App app;
  Invocation unused;
  define_commands(app, unused);
  describe(app, "", all);
  return all;
}

std::optional<Invocation> parse(int argc, const char* const* argv) {
  CLI::App app;
  Invocation invocation;
  define_commands(app, invocation);
  read_numbers_as_decimal(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0)
      throw support::InputError("{} (see --help)", mistyped_word(app).value_or(error.what()));
    app.exit(error);
    return std::nullopt;
  }
  return invocation;
}

}  // namespace jalad::cli
