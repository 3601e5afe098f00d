#include "planexec/reflexes/remarks.h"

#include <gmock/gmock.h>

#include "planexec/reflexes/config.h"
#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/print.h"

namespace jalad::tests {
namespace {

std::string reprinted(const std::string& text) {
  return reflexes::with_remarks(to_text(reflexes::parse_plan(text, "it")), text);
}

TEST(Remarks, StayAtTheirPartsAndElementsWhenAPlanIsPrinted) {
  const std::string printed = R"lap(; head
(
  (documentation "a ; b")  ; about
  ; above the pattern
  (AP both nil (work flee))
  (SDC r (goal nil)  # beside the root
    (drives
      ; above a
      ((a (trigger nil) both)
       (a (trigger nil) work))))  ; beside the second a
)
; tail
)lap";
  EXPECT_EQ(reprinted(printed), printed);
  EXPECT_EQ(reprinted(R"lap(; head
((documentation "a ; b") ; about
(SDC r # beside the root
(drives (
; above a
(a both)
(a
work)))) ; beside the second a
; above the pattern
(AP both (work flee)))
; tail)lap"),
            printed);
}

TEST(Remarks, NeverGetIntoAQuotedText) {
  for (const std::string quote : {"two\nlines", R"(a \" b; c)"}) {
    const auto text = "((SDC r (drives ((a work \"" + quote + "\")))) ; mine\n)";
    EXPECT_THAT(reprinted(text), testing::HasSubstr("; mine"));
    EXPECT_EQ(reflexes::parse_plan(reprinted(text), "it"), reflexes::parse_plan(text, "it"));
  }
}

TEST(Remarks, OutlastADriveThatIsAddedAndTakenOut) {
  const reflexes::ReflexConfig config{.plan = reprinted("((SDC r (drives\n; why\n((a work)))))")};
  const auto more = config.with_drive("(b flee)");
  ASSERT_TRUE(more);
  EXPECT_THAT(more->plan, testing::HasSubstr("flee))\n      ; why\n      ((a "));
  EXPECT_EQ(more->without_drive("(b flee)"), config);
  EXPECT_EQ(more->without_drive("(b flee (hz 2))"), std::nullopt);
}

}  // namespace
}  // namespace jalad::tests
