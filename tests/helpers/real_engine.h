#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "stratagus_bridge/session.h"

namespace jalad::tests {

/// For tests that need Stratagus itself. They are skipped unless the environment names it.
struct RealEngineTest : testing::Test {
  static support::Path variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  }
  void SetUp() override {
    if (installation.program.empty()) GTEST_SKIP() << "JALAD_STRATAGUS is not set";
  }

  stratagus_bridge::Installation installation{variable("JALAD_STRATAGUS"),
                                              variable("JALAD_WARGUS_DATA")};
};

}  // namespace jalad::tests
