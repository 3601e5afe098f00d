#pragma once

#include <gmock/gmock.h>

#include <thread>

#include "ide/routes.h"
#include "support/temporary_folder.h"
#include "tests/helpers/world.h"

namespace jalad::tests {

/// The IDE's calls on a new workspace, without a server.
struct StudioTest : testing::Test {
  support::Json call(const std::string& name, const std::string& arguments = "{}") {
    return ide::all_routes().at(name)(studio, ide::Request(support::Json::parse(arguments, name)));
  }

  /// The error of a call that is refused, or "" if it is not.
  std::string refusal(const std::string& name, const std::string& arguments) {
    try {
      call(name, arguments);
      return "";
    } catch (const support::InputError& error) {
      return error.what();
    }
  }

  static void until(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
    while (!holds()) {
      if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("it never came");
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  /// The latest job, once it has ended.
  support::Json last_job() {
    until([&] { return call("jobs").array().back()["state"] != "running"; });
    return call("jobs").array().back();
  }

  support::TemporaryFolder folder;
  ide::Studio studio{folder / "work", game::Rules::bundled(), quick_venue(), 2};
};

}  // namespace jalad::tests
