// The man page and the shell completion, both made from the command line's own help.

#include "cli/command_line.h"
#include "cli/commands.h"
#include "support/installation.h"
#include "support/text.h"

namespace jalad::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter == '\\' ? 'e' : letter;
  }
  return escaped;
}

std::string man_entry(const OptionHelp& option) {
  return fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(support::join(option.names, ", ")),
                     roff(option.value), roff(option.text));
}

std::string man_page(const std::vector<CommandHelp>& all) {
  const std::vector<std::string> common{"--help", "--json", "--rules", "--config"};
  std::string commands;
  for (const auto& command : all) {
    if (!command.commands.empty()) continue;
    commands += fmt::format(".SS jalad {}\n{}.\n", roff(command.name), roff(command.text));
    for (const auto& option : command.options) {
      if (!game::contains(common, option.names.back())) commands += man_entry(option);
    }
  }
  return fmt::format(R"(.TH JALAD 1 "" "Jalad {}"
.SH NAME
jalad \- a case-based planning agent for Wargus
.SH SYNOPSIS
.B jalad
.I command
.RI [ options ]
.SH DESCRIPTION
{}
Start with
.BR "jalad demo" .
Every command takes \fB\-\-help\fR, \fB\-\-json\fR to print one JSON object, \fB\-\-rules\fR for a
modified Wargus, and \fB\-\-config\fR for parameters and methods.
.SH COMMANDS
{}.SH ENVIRONMENT
.TP
.B JALAD_STRATAGUS
The real engine's executable.
.TP
.B JALAD_WARGUS_DATA
Wargus's data folder.
.TP
.B JALAD_HOME
The folder with Jalad's own data, if the program has been moved away from it.
.SH EXIT STATUS
0 if the job ran, even if the game was lost; 2 for bad usage or input; 3 if the engine failed;
1 for a fault in Jalad itself.
.SH SEE ALSO
The manual, which starts at share/doc/jalad/README.md in the installation.
)",
                     support::version(), roff(all.at(0).text), commands);
}

std::string bash_completion(const std::vector<CommandHelp>& all) {
  std::string cases;
  for (const auto& command : all) {
    std::vector<std::string> flags;
    for (const auto& option : command.options) {
      if (option.names.back().starts_with('-')) flags.push_back(option.names.back());
    }
    // A longer name goes before a shorter, as the first match counts.
    cases.insert(0, fmt::format("    '{}'*) commands='{}' options='{}' ;;\n",
                                command.name.empty() ? "" : command.name + " ",
                                support::join(command.commands, " "), support::join(flags, " ")));
  }
  return fmt::format(R"script(_jalad() {{
  local commands options word=${{COMP_WORDS[COMP_CWORD]}}
  case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}  esac
  [[ $word != -* ]] || commands=$options
  mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$word")
}}
complete -o default -F _jalad jalad
)script",
                     cases);
}

}  // namespace

Outcome print_manual(const Options& options) {
  const auto all = describe_commands();
  const auto text = options.format == "man" ? man_page(all) : bash_completion(all);
  if (!options.out.empty()) support::write_file(options.out, text);
  return {support::Json::object({{"text", text}}), options.out.empty() ? text : ""};
}

}  // namespace jalad::cli
