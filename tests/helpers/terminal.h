#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"

namespace jalad::tests {

/// A user's folder, with a case base called my.db.
class Terminal : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(run("$jalad learn $shown/lean-rush* --casebase my.db").code, 0);
  }

  /// Runs shell commands in the test's folder.
  Exit run(const std::string& commands) {
    support::write_file(scripts / "run.sh", commands);
    return shell(fmt::format("cd {} && TMPDIR={} jalad={} shown={} seeds={} bash {}",
                             quoted(folder.path()), quoted(scripts.path()), quoted(JALAD_PROGRAM),
                             quoted(support::bundled("data/demonstrations")),
                             quoted(support::bundled("tests/fuzz/seeds")),
                             quoted(scripts / "run.sh")));
  }
  std::string cases() { return run("$jalad cases export --casebase my.db").out; }
  std::string files() { return run("find . -type f | sort | xargs cksum").out; }

  support::TemporaryFolder folder;
  support::TemporaryFolder scripts;
  const std::string game = " --map homestead --opponent soldier-rush ";
};

}  // namespace jalad::tests
