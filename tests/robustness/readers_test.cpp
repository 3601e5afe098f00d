#include "tests/fuzz/readers.h"

#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "tests/helpers/property.h"

namespace jalad::tests {
namespace {

bool accepts(fuzz::Reader reader, const std::string& bytes) {
  try {
    reader(bytes);
    return true;
  } catch (const support::InputError&) {
    return false;
  }
}

std::string mangled(std::string bytes) {
  for (int edits = pick(1, 3); edits > 0 && !bytes.empty(); --edits) {
    const auto place = [&] { return pick(0, static_cast<int>(bytes.size()) - 1); };
    const int at = place();
    switch (pick(0, 3)) {
      case 0: bytes.erase(at, pick(1, 40)); break;
      case 1: bytes[at] = static_cast<char>(pick(0, 255)); break;
      case 2: bytes.insert(at, bytes.substr(place(), 30)); break;
      default:
        bytes.insert(at, pick({"-", "0", "99999999999", "2147483647", "\"", "(", "{", "\n"}));
    }
  }
  return bytes;
}

// A seed whose name begins with "refused" is a bad input that once got past its reader.
TEST(Readers, TakeTheirSeedsAndAnswerAnyManglingWithAResultOrAMessage) {
  for (const auto& entry : fuzz::readers()) {
    for (const auto& file :
         std::filesystem::directory_iterator(support::bundled("tests/fuzz/seeds/" + entry.first))) {
      SCOPED_TRACE(file.path().string());
      const auto seed = support::read_bytes(file.path());
      const bool good = !file.path().filename().string().starts_with("refused");
      ASSERT_EQ(accepts(entry.second, seed), good);
      // Any other exception fails the property.
      if (good) check_property(100, [&] { accepts(entry.second, mangled(seed)); });
    }
  }
}

}  // namespace
}  // namespace jalad::tests
