#pragma once

#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "ide/routes.h"

namespace httplib {
class ContentReader;
class Server;
struct Request;
struct Response;
}  // namespace httplib

namespace jalad::ide {

/// Serves the IDE on the loopback address, from its construction to its destruction.
///
/// A request must name this server as its Host, and come from no other Origin. A call must bear the
/// run's token. The pages need it once, in the address, and then a cookie of their own: cookies go
/// to every port of a host, so that one opens nothing else. All this is checked before a
/// request's body is read.
class Server {
 public:
  /// Port 0 is any that is free. Without a port, it tries the usual one first. `pages` is the built
  /// front end. Throws InputError if the port is taken.
  Server(Studio& studio, std::optional<int> port, Path pages);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] const std::string& token() const { return token_; }
  /// With the token.
  [[nodiscard]] std::string address() const;

 private:
  [[nodiscard]] bool is_local(const httplib::Request& request) const;
  [[nodiscard]] std::string page_cookie() const;
  /// By its headers alone. If not, `response` is the refusal.
  bool admits(const httplib::Request& request, httplib::Response& response) const;
  void serve_page(const httplib::Request& request, httplib::Response& response) const;
  void serve_call(const httplib::Request& request, httplib::Response& response,
                  const httplib::ContentReader& reader) const;

  Studio& studio_;
  Path pages_;
  Routes routes_ = all_routes();
  std::string token_;
  std::string page_pass_;
  std::unique_ptr<httplib::Server> http_;
  int port_ = 0;
  std::thread listener_;
};

}  // namespace jalad::ide
