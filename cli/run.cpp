#include <algorithm>
#include <iostream>

#include "cli/command_line.h"
#include "cli/commands.h"

namespace jalad::cli {

namespace {

int fail(const std::string& message, int exit_code, bool json) {
  std::cerr << "jalad: " << message << '\n';
  if (json) std::cout << support::Json::object({{"error", message}}).dump() << '\n';
  return exit_code;
}

}  // namespace

int run(int argc, const char* const* argv) {
  const bool json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
  try {
    const auto invocation = parse(argc, argv);
    if (!invocation) return 0;
    const auto outcome = invocation->action(invocation->options);
    std::cout << (json && !outcome.json.is_null() ? outcome.json.dump() + "\n" : outcome.text);
    return std::cout.flush() ? outcome.exit_code
                             : fail("cannot write to standard output", exit_bad_input, false);
  } catch (const support::InputError& error) {
    return fail(error.what(), exit_bad_input, json);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(fmt::format("{}: {}", error.path1().string(), error.code().message()),
                exit_bad_input, json);
  } catch (const support::EngineError& error) {
    return fail(error.what(), exit_engine_failed, json);
  } catch (const std::exception& error) {
    return fail(fmt::format("internal error: {}", error.what()), EXIT_FAILURE, json);
  }
}

}  // namespace jalad::cli
