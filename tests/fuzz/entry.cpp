// libFuzzer's entry, for the reader that $JALAD_READER names.

#include <cstdint>

#include "support/error.h"
#include "tests/fuzz/readers.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer gives the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("JALAD_READER");
  static const auto reader = jalad::fuzz::readers().at(name != nullptr ? name : "");
  try {
    reader({reinterpret_cast<const char*>(data), size});
  } catch (const jalad::support::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
