#include <atomic>
#include <csignal>
#include <iostream>

#include "cli/commands.h"
#include "ide/server.h"
#include "support/installation.h"

namespace jalad::cli {
namespace {

std::atomic<bool> interrupted = false;  // A signal handler can reach nothing but a global.

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(number, [](int caught) {
      interrupted = true;
      std::signal(caught, SIG_DFL);  // A second one does not wait for the jobs.
    });
  }
}

}  // namespace

Outcome serve_ide(const Options& options) {
  const auto pages = support::bundled("ide/web/dist");
  if (!std::filesystem::exists(pages / "index.html"))
    throw support::InputError("{}: the IDE's pages are not built; run './dev build'",
                              pages.string());
  catch_interrupts();  // Whoever reads the address may stop the IDE at once.
  ide::Studio studio(options.workspace, options.load_rules(), options.venue(), options.jobs);
  if (!options.rules.empty()) studio.rules_file = std::filesystem::absolute(options.rules);
  const ide::Server server(studio, options.port, pages);

  const auto folder = studio.workspace.folder().string();
  std::cout << (options.json ? support::Json::object({{"url", server.address()},
                                                      {"port", server.port()},
                                                      {"token", server.token()},
                                                      {"workspace", folder}})
                                   .dump()
                             : fmt::format("Open {}\nThe workspace is {}\nCtrl+C stops the IDE.",
                                           server.address(), folder))
            << std::endl;
  while (!interrupted) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  return {};
}

}  // namespace jalad::cli
