#include "support/sandbox.h"

#include "support/lua_patterns.h"
#include "support/temporary_folder.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

support::Json run_lua(const std::string& code, const std::string& other = "") {
  const support::TemporaryFolder folder;
  support::write_file(folder / "s.lua", code);
  return support::run_sandboxed(folder / "s.lua", {},
                                [&](const std::string& /*name*/) { return other; },
                                {16 << 20, 1'000'000});
}

TEST(SandboxMeter, StopsWhatSpendsItsTimeInsideOneCallOrInstruction) {
  const std::string long_strings = "local s = ('1'):rep(2^20) local z = s .. 'z' ";
  const std::string emptied =
      "local t = {} for i = 1, 2^16 do t[i] = i end for i = 1, 2^16 do t[i] = nil end ";
  for (const auto& [code, activity] : std::map<std::string, std::string>{
           {"string.match('a', ('a*'):rep(5000))", "string.match"},
           {long_strings + "s:find(s:sub(2^19) .. 'z', 1, true)", "string.find"},
           {long_strings + "s:sub(1, 99):gsub('', s)", "string.gsub"},
           {"string.rep('', 2^31 - 1)", "string.rep"},
           {long_strings + "while true do local _ = s .. 'z' end", "joining strings"},
           {long_strings + "while s < z do end", "comparing strings"},
           {long_strings + "while true do local _ = s + 1 end", "work on strings"},
           {long_strings + "while true do tonumber(s) end", "tonumber"},
           {long_strings + "while true do table.sort{z, s} end", "table.sort"},
           {long_strings + "while true do table.concat{s} end", "table.concat"},
           {long_strings + "while true do collectgarbage() end", "collectgarbage"},
           {"table.insert({}, -2^31 + 1, 0)", "table.insert"},
           {emptied + "while not next(t) do end", "next"}})
    EXPECT_THAT(input_error([&code = code] { run_lua(code); }),
                HasSubstr("s.lua:1: the script passed the limit on instructions, in " + activity))
        << code;
}

TEST(SandboxMeter, RefusesWhatWouldCrashLuaOrFillTheMemory) {
  EXPECT_THAT(input_error([] { run_lua("unpack({}, 0, 2^31 - 1)"); }),
              HasSubstr("too many results"));
  EXPECT_THAT(input_error([] { run_lua("local t = {} for i = 1, 30 do t = {t, t} end return t"); }),
              HasSubstr("in handing over a table"));
}

TEST(SandboxMeter, RefusesAConditionThatWouldTakeMinutesToCompile) {
  std::string code = "return x";
  for (int i = 0; i < 100'000; ++i) code += " or x";
  EXPECT_THAT(input_error([&] { run_lua("compile('long')", code); }),
              HasSubstr("long: the script passed the limit on instructions, in compiling"));
}

TEST(SandboxMeter, NoErrorHandlerOutlastsTheLimit) {
  EXPECT_THAT(input_error([] {
                run_lua("local function spin() while true do end end xpcall(spin, spin) return 1");
              }),
              HasSubstr("limit on instructions"));
}

TEST(SandboxMeter, TheLibrariesStillGiveWhatLuaGives) {
  EXPECT_EQ(
      run_lua(R"lua(
      local words, squares, sum = {}, {}, 0
      for word in ("one (two) three"):gmatch("%f[%a]%a+") do table.insert(words, 1, word) end
      table.sort(words)
      for i = 1, 100 do squares[i] = i * i end
      for _, square in pairs(squares) do sum = sum + square end
      local terrain = ("T."):rep(2^15)
      for i = 1, #terrain do sum = sum + (terrain:sub(i, i) == "T" and 1 or 0) end
      return {table.concat(words, ","), tostring(sum), ("f(a(b))"):match("%b()"),
              (("aab"):gsub("(a)%1", "<%1>")), select(2, xpcall(function() error("x", 0) end, string.upper)),
              select(2, pcall(string.find, "a", "[a"))})lua")
          .dump(),
      R"json(["one,three,two","371118","(a(b))","<a>b","X","malformed pattern (missing ']')"])json");
}

TEST(SandboxMeter, CountsBacktrackingAndGivesUpAtTheMost) {
  const std::string subject(100, 'a');
  EXPECT_LT(support::steps_to_match({subject, "a-$"}, 9999), 500U);
  EXPECT_EQ(support::steps_to_match({subject, "a-a-a-b"}, 9999), 9999U);
  EXPECT_LT(support::steps_to_match({subject, "^a-b"}, 9999), 500U);
  EXPECT_EQ(support::steps_to_match({subject, "a-b"}, 9999), 9999U);
}

}  // namespace
}  // namespace jalad::tests
