#include "support/installation.h"
#include "tests/helpers/studio.h"

namespace jalad::tests {
namespace {

namespace fs = std::filesystem;
using support::Json;
using testing::HasSubstr;

struct IdeWorkspace : StudioTest {
  /// As "workspace/example", with one demonstration and an empty case base.
  void add_example(const std::string& name) {
    fs::create_directory(folder / "work/examples");
    fs::copy(support::bundled("data/demonstrations") / (name + ".jsonl.zst"),
             folder / "work/examples");
    call("casebases/create", R"({"casebase": "example.db"})");
  }
};

TEST_F(IdeWorkspace, ABehaviorKeepsItsCommentsThroughTheEditorAndACopy) {
  const auto* text = R"("text": "# mine\nbehavior a for army(-1) {\n  hold  # why\n}\n")";
  call("casebases/create", R"({"casebase": "a.db"})");
  const auto request = fmt::format(R"({{"casebase": "a.db", {}}})", text);
  EXPECT_THAT(call("behaviors/check", request).dump(), HasSubstr("has a negative number"));
  call("behaviors/save", request);
  call("casebases/create", R"({"casebase": "b.db", "copy_of": "a.db"})");
  EXPECT_EQ(call("behaviors/open", R"({"casebase": "b.db", "name": "a"})")["text"].string(),
            Json::parse(request, "the request")["text"].string());
}

TEST_F(IdeWorkspace, NoNameLeadsOutOfIt) {
  add_example("soldier-rush");
  fs::copy(folder / "work", folder / "outside", fs::copy_options::recursive);
  fs::create_directory_symlink(folder / "outside", folder / "work/link");
  fs::create_symlink(folder / "outside/new.db", folder / "work/dangling.db");

  for (const auto& way : {std::string("../outside/"), (folder / "outside/").string(),
                          std::string("link/"), std::string("examples/../../outside/")}) {
    const auto trace = fmt::format(R"("trace": "{}examples/soldier-rush.jsonl.zst")", way);
    const auto fresh = fmt::format(R"("casebase": "{}new.db")", way);
    for (const auto& [name, arguments] : std::vector<std::pair<std::string, std::string>>{
             {"traces/log", trace},
             {"traces/remove", trace},
             {"annotation/open", trace},
             {"casebases/create", fresh},
             {"runs/open", fmt::format(R"("folder": "{}examples")", way)},
             {"reports/game", trace},
             {"reports/run", fmt::format(R"("folder": "{}examples")", way)},
             {"replays/import", fmt::format(R"("replay": "{}game.log")", way)},
             {"casebases/remove", fmt::format(R"("casebase": "{}example.db")", way)},
             {"annotation/learn", fresh + R"(, "trace": "examples/soldier-rush.jsonl.zst")"},
             {"behaviors", fmt::format(R"("casebase": "{}example.db")", way)},
             {"games/demonstrate",
              fmt::format(R"("map": "homestead", "opponent": "casebase:{}example.db")", way)}})
      EXPECT_THAT(refusal(name, "{" + arguments + "}"), HasSubstr("is not in the workspace"))
          << name << " " << way;
  }
  EXPECT_THAT(refusal("casebases/create", R"({"casebase": "dangling.db"})"),
              HasSubstr("not in the workspace"));
  EXPECT_THAT(refusal("map", R"({"map": "../data/maps/homestead"})"), HasSubstr("unknown map"));
  EXPECT_FALSE(fs::exists(folder / "outside/new.db"));
  EXPECT_EQ(call("workspace")["traces"].array().size(), 1U);
}

TEST_F(IdeWorkspace, AFixIsRefusedForABehaviorThatIsToBeKept) {
  call("casebases/create", R"({"casebase": "c.db"})");
  call(
      "behaviors/save",
      R"({"casebase": "c.db", "text": "behavior plan for win { achieve economy(8) attack all } behavior few for economy(8) { build hall up to 1 train worker up to 2 }"})");
  const auto trace =
      call("games/start",
           R"({"casebase": "c.db", "map": "homestead", "opponent": "idle", "max_cycles": 9000})")
          ["trace"];
  last_job();
  auto request = support::Json::object({{"casebase", "c.db"}, {"trace", trace}});
  const auto finding = call("diagnosis", request.dump())["findings"].array().at(0);
  request.set("finding", 1).set("pattern", finding["pattern"]).set("fix", 1);
  EXPECT_THAT(
      refusal("fixes/apply", request.set("keep", support::Json::Array{"plan", "few"}).dump()),
      HasSubstr("is to be kept"));
  EXPECT_EQ(refusal("fixes/apply", request.set("keep", support::Json::Array()).dump()), "");
}

TEST_F(IdeWorkspace, ListsWhatItCannotReadWithTheReason) {
  support::write_file(folder / "work/odd.jsonl", "{\"t\": \"frame\"}\n");
  support::write_file(folder / "work/odd.db", std::string(200, 'x'));
  const auto listing = call("workspace");
  EXPECT_THAT(listing["traces"].array().at(0)["error"].string(), HasSubstr("not a Jalad trace"));
  EXPECT_THAT(listing["casebases"].array().at(0)["error"].string(),
              testing::StartsWith("odd.db: "));
}

TEST_F(IdeWorkspace, ARemovedTraceIsKeptInTheTrash) {
  add_example("untidy-rush");
  const auto bytes = support::read_bytes(folder / "work/examples/untidy-rush.jsonl.zst");
  const auto kept = call("traces/remove", R"({"trace": "examples/untidy-rush.jsonl.zst"})")["kept"];
  EXPECT_EQ(support::read_bytes(folder / "work" / kept.string()), bytes);
  EXPECT_EQ(call("workspace")["traces"].array().size(), 0U);
}

TEST_F(IdeWorkspace, AnOlderDraftDoesNotReplaceANewerOne) {
  call("drafts/keep", R"({"key": "a", "time": 2, "value": "newer"})");
  call("drafts/keep", R"({"key": "a", "time": 1, "value": "older"})");
  EXPECT_EQ(call("drafts")["a"]["value"], "newer");
  support::write_file(folder / "work/.jalad/drafts.json", "{torn");
  EXPECT_EQ(call("drafts"), Json::object());
  EXPECT_EQ(support::read_text(folder / "work/.jalad/trash/1-drafts.json"), "{torn");
}

TEST_F(IdeWorkspace, LabelsThatChangedMeanwhileAreNotOverwrittenUnasked) {
  add_example("soldier-rush");
  const std::string trace = "examples/soldier-rush.jsonl.zst";
  const auto open = [&] {
    return call("annotation/open", Json::object({{"trace", trace}}).dump());
  };
  const auto labeled = [&, first = open()](const char* label) {
    auto labels = first["labels"].array();
    labels[0] = Json::Array{label};
    return Json(first).set("trace", trace).set("labels", labels);
  };
  EXPECT_THAT(refusal("annotation/save", labeled("hav(1)").dump()), HasSubstr("unknown goal"));
  call("annotation/save", labeled("have(1,hall)").dump());
  EXPECT_THROW(call("annotation/save", labeled("expand(1)").dump()), ide::Conflict);
  EXPECT_EQ(open()["labels"].array()[0], Json(Json::Array{"have(1, hall)"}));
  call("annotation/save", labeled("expand(1)").set("overwrite", true).dump());
  EXPECT_EQ(open()["labels"].array()[0], Json(Json::Array{"expand(1)"}));
  EXPECT_TRUE(fs::exists(folder / "work/.jalad/trash/1-soldier-rush.jsonl.zst"));
}

TEST_F(IdeWorkspace, PatternsThatChangedMeanwhileAreNotOverwrittenUnasked) {
  auto edit = call("patterns/open").set("text", "# mine");
  support::write_file(folder / "work/patterns.jalad", "# theirs");
  EXPECT_THROW(call("patterns/save", edit.dump()), ide::Conflict);
  call("patterns/save", edit.set("overwrite", true).dump());
  EXPECT_EQ(call("patterns/open")["text"], "# mine");
  EXPECT_EQ(support::read_text(folder / "work/.jalad/trash/1-patterns.jalad"), "# theirs");
}

TEST_F(IdeWorkspace, ANewBehaviorCannotTakeTheNameOfAnother) {
  call("casebases/create", R"({"casebase": "a.db"})");
  const auto* text = R"({"casebase": "a.db", "text": "behavior b for win { hold }"})";
  call("behaviors/save", text);
  EXPECT_THAT(refusal("behaviors/save", text), HasSubstr("called b already"));
  EXPECT_THAT(refusal("behaviors/save", R"({"casebase": "a.db", "name": "b", "version": 1,
                      "text": "behavior b for win { hold episode win outcome 1 in () }"})"),
              HasSubstr("episodes cannot be edited here"));
  EXPECT_EQ(call("behaviors/check",
                 R"({"casebase": "a.db", "text": "behavior b for win {\n  hol }"})")["problem"]
                .dump(),
            R"({"line":2,"column":3,"message":"expected a step or '}', found 'hol'"})");
}

}  // namespace
}  // namespace jalad::tests
