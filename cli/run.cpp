#include <algorithm>
#include <iostream>

#include "cli/command_line.h"
#include "cli/commands.h"
#include "support/input_guard.h"

namespace jalad::cli {

namespace {

int fail(const std::string& message, int exit_code, bool json) {
  std::cerr << "jalad: " << message << '\n';
  if (json) std::cout << support::Json::object({{"error", message}}).dump() << '\n';
  return exit_code;
}

Outcome carry_out(const Invocation& invocation) {
  const auto& options = invocation.options;
  // The IDE is there to edit the files that it reads.
  if (invocation.action == serve_ide) return serve_ide(options);
  const support::InputGuard guard;
  // These count even if the command turns out not to open them.
  for (const auto& file : {options.rules, options.config, options.case_base, options.stratagus})
    support::note_input(file);
  return invocation.action(options);
}

std::string message_of(const std::filesystem::filesystem_error& error) {
  // The fault in a copy can be at either end.
  return fmt::format("{}{}: {}", error.path1().string(),
                     error.path2().empty() ? "" : " to " + error.path2().string(),
                     error.code().message());
}

}  // namespace

int run(int argc, const char* const* argv) {
  const bool json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
  try {
    const auto invocation = parse(argc, argv);
    if (!invocation) return 0;
    const auto outcome = carry_out(*invocation);
    std::cout << (json && !outcome.json.is_null() ? outcome.json.dump() + "\n" : outcome.text);
    return std::cout.flush() ? outcome.exit_code
                             : fail("cannot write to standard output", exit_bad_input, false);
  } catch (const support::InputError& error) {
    return fail(error.what(), exit_bad_input, json);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(message_of(error), exit_bad_input, json);
  } catch (const std::bad_alloc&) {
    return fail("there is not enough memory; allow more, or give less input or fewer --jobs",
                exit_bad_input, json);
  } catch (const support::EngineError& error) {
    return fail(error.what(), exit_engine_failed, json);
  } catch (const std::exception& error) {
    return fail(fmt::format("internal error: {}", error.what()), EXIT_FAILURE, json);
  }
}

}  // namespace jalad::cli
