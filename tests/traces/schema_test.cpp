#include <rapidjson/document.h>
#include <rapidjson/schema.h>

#include <set>

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "support/text.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"
#include "traces/lines.h"
#include "traces/stream.h"

namespace jalad::tests {
namespace {

using support::Json;

rapidjson::Document parsed(const std::string& text) {
  rapidjson::Document document;
  document.Parse(text.c_str());
  return document;
}

struct Schema : testing::Test {
  bool accepts(const std::string& line) {
    rapidjson::SchemaValidator validator(schema);
    return parsed(line).Accept(validator);
  }

  rapidjson::Document source =
      parsed(support::read_text(support::bundled("docs/trace.schema.json")));
  rapidjson::SchemaDocument schema{source};
};

TEST_F(Schema, AcceptsEveryKindOfLineThatIsWritten) {
  const support::TemporaryFolder folder;
  jalad("play --map forest-wall --opponent soldier-rush --fog --max-cycles 12000 --trace " +
        quoted(folder / "t.jsonl"));
  std::string text =
      event_line(traces::DriveFired{"flee", "flee", true}, rules()).dump() + "\n" +
      event_line(traces::SquadChanged{1, 2, "merged", 3}, rules()).dump() + "\n" +
      event_line(traces::Thought{1, 20, 3}, rules()).dump() + "\n" +
      event_line(traces::Interrupt{1, traces::Effect::resume, "so"}, rules()).dump() + "\n" +
      event_line(traces::Mark{"army"}, rules()).dump() + "\n" +
      event_line(traces::ConstraintBroken{1, "cycle > 1"}, rules()).dump() + "\n" +
      traces::tagged(traces::Ending{{}, {}, "0", "it crashed", true}).dump() + "\n";
  for (const auto& file :
       {folder / "t.jsonl", support::bundled("data/demonstrations/untidy-rush.jsonl.zst")})
    traces::read_stream(file, [&](std::string_view lines) { text += lines; });
  std::set<std::string> kinds;
  for (const auto line : support::split(text, '\n')) {
    if (line.empty()) continue;
    ASSERT_TRUE(accepts(std::string(line))) << line;
    kinds.insert(Json::parse(line, "")["t"].string());
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<traces::Event> + 3);
}

TEST_F(Schema, NamesEveryKindOfOrderAndRefusesWhatIsWrong) {
  for (const std::string kind : names(game::OrderKind{}))
    EXPECT_TRUE(accepts(R"({"t":"order","slot":0,"kind":")" + kind + "\"}"));
  for (const char* line : {R"({"t":"order","slot":0,"kind":"dance"})", R"({"t":"removed"})",
                           R"({"t":"removed","node":1,"x":1})",
                           R"({"t":"frame","cycle":1,"units":[{"id":"one"}]})", R"({"t":"other"})"})
    EXPECT_FALSE(accepts(line)) << line;
}

}  // namespace
}  // namespace jalad::tests
