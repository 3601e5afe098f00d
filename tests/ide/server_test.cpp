#include "ide/server.h"

#include <httplib.h>

#include "tests/helpers/studio.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// Fails the test with the reason, if no answer came.
httplib::Response answered(const httplib::Result& result) {
  if (!result) throw std::runtime_error("no answer: " + httplib::to_string(result.error()));
  return *result;
}

struct IdeServer : StudioTest {
  IdeServer() {
    client.set_read_timeout(std::chrono::minutes(5));  // Some calls are slow under the sanitizers.
    support::write_file(folder / "pages/index.html", "the page");
    support::write_file(folder / "secret.txt", "secret");
  }

  int post(httplib::Headers headers, const std::string& body = "{}",
           const char* path = "/api/jobs") {
    headers.emplace("Authorization", "Bearer " + server.token());
    return answered(client.Post(path, headers, body, "application/json")).status;
  }

  ide::Server server{studio, 0, folder / "pages"};
  httplib::Client client{"127.0.0.1", server.port()};
  std::string host = fmt::format("127.0.0.1:{}", server.port());
};

TEST_F(IdeServer, ListensOnLoopbackOnly) {
  const auto sockets = support::read_text("/proc/net/tcp");
  EXPECT_THAT(sockets, HasSubstr(fmt::format(" 0100007F:{:04X} 00000000:0000 0A", server.port())));
}

TEST_F(IdeServer, ACallNeedsThisRunsToken) {
  EXPECT_EQ(post({}), 200);
  const ide::Server other(studio, 0, folder / "pages");
  for (const auto& token : {std::string(), server.token().substr(1), other.token()})
    EXPECT_EQ(answered(client.Post("/api/jobs", {{"Authorization", "Bearer " + token}}, "{}",
                                   "text/plain"))
                  .status,
              401);
}

TEST_F(IdeServer, ThePagesNeedTheTokenOnceAndTheirCookieOpensNoCall) {
  EXPECT_EQ(answered(client.Get("/")).status, 401);
  EXPECT_EQ(answered(client.Get("/?token=1")).status, 401);
  const auto first = answered(client.Get("/?token=" + server.token()));
  EXPECT_EQ(first.body, "the page");
  EXPECT_THAT(first.get_header_value("Content-Security-Policy"), HasSubstr("default-src 'self'"));

  const auto cookie = first.get_header_value("Set-Cookie");
  EXPECT_THAT(cookie, testing::Not(HasSubstr(server.token())));
  const httplib::Headers jar{{"Cookie", "other=1; " + cookie.substr(0, cookie.find(';'))}};
  EXPECT_EQ(answered(client.Get("/", jar)).body, "the page");
  EXPECT_EQ(answered(client.Post("/api/jobs", jar, "{}", "application/json")).status, 401);
  for (const auto* path : {"/../secret.txt", "/%2e%2e/secret.txt", "//secret.txt"})
    EXPECT_EQ(answered(client.Get(path, jar)).status, 404) << path;
}

TEST_F(IdeServer, RefusesAnotherHostOrOrigin) {
  EXPECT_EQ(post({{"Origin", "http://" + host}}), 200);
  EXPECT_EQ(post({{"Host", fmt::format("localhost:{}", server.port())}}), 200);
  for (const auto& name : {fmt::format("example.test:{}", server.port()), host + "0"}) {
    EXPECT_EQ(post({{"Host", name}}), 403) << name;
    EXPECT_EQ(post({{"Origin", "http://" + name}}), 403) << name;
    EXPECT_EQ(answered(client.Get("/?token=" + server.token(), {{"Host", name}})).status, 403)
        << name;
  }
  EXPECT_EQ(post({{"Origin", "null"}}), 403);
}

TEST_F(IdeServer, RefusesBeforeItReadsABody) {
  client.set_read_timeout(std::chrono::seconds(4));  // The server would wait five for the body.
  for (const auto* method : {"POST", "PUT", "PATCH", "DELETE"}) {
    httplib::Request promise{
        .method = method, .path = "/api/jobs", .headers = {{"Transfer-Encoding", "chunked"}}};
    const auto refusal = answered(client.send(promise));
    EXPECT_EQ(refusal.status, 401) << method;
    EXPECT_EQ(refusal.get_header_value("Connection"), "close") << method;
  }
}

TEST_F(IdeServer, HoldsABodyToItsLimitOnceItIsUnpacked) {
  const httplib::Headers packed{{"Content-Encoding", "gzip"}};
  EXPECT_EQ(post(packed, support::gzipped("{}")), 200);
  EXPECT_EQ(post(packed, support::gzipped(std::string(16 << 20, ' ') + "{}")), 413);
  EXPECT_EQ(post(packed, "{}, but not in gzip"), 400);
  EXPECT_EQ(post({}), 200);
}

TEST_F(IdeServer, EveryCallRefusesBadArguments) {
  const std::set<std::string> without_arguments{"drafts",
                                                "jobs",
                                                "patterns/open",
                                                "reflexes/open",
                                                "rules",
                                                "workspace",
                                                "workspace/example",
                                                "workspace/tour",
                                                "replays/logs",
                                                "runs",
                                                "trash"};
  for (const auto& route : ide::all_routes()) {
    const auto path = "/api/" + route.first;
    EXPECT_EQ(post({}, "{", path.c_str()), 400) << path;
    EXPECT_EQ(post({}, "[]", path.c_str()), 400) << path;
    if (without_arguments.contains(route.first)) continue;
    const auto* wrong = R"({"trace": 1, "casebase": [], "job": "x", "text": {}, "engine": 2})";
    EXPECT_EQ(post({}, wrong, path.c_str()), 400) << path;
  }
  EXPECT_EQ(post({}, "{}", "/api/nothing"), 404);
}

TEST_F(IdeServer, DoesNotShareAPort) {
  EXPECT_THROW(ide::Server(studio, server.port(), folder / "pages"), support::InputError);
}

}  // namespace
}  // namespace jalad::tests
