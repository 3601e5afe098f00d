#include "ide/server.h"

#include <httplib.h>

#include <functional>
#include <random>

namespace jalad::ide {
namespace {

using support::InputError;

constexpr auto loopback = "127.0.0.1";
constexpr int usual_port = 8642;
constexpr std::size_t largest_request = 16 << 20;
/// A connection holds a thread while it is kept alive, and a browser opens six.
constexpr int threads = 24;

enum Status {
  ok = 200,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  conflict = 409,
  too_large = 413,
  internal_error = 500,
  engine_failed = 502,
};

std::string new_secret() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// Takes as long wherever they differ.
bool same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

/// A connection must end after a body that was not read, which would be taken for the next request.
enum class Connection { stays, ends };

/// Through a provider, because httplib would compress a plain body, which on loopback only delays.
/// A provider that fails is also the one way to have httplib end a connection.
void answer(httplib::Response& response, Status status, std::string body, const char* type,
            Connection connection = Connection::stays) {
  response.status = status;
  if (connection == Connection::ends) response.set_header("Connection", "close");
  if (body.empty()) return;
  const auto size = body.size();
  response.set_content_provider(
      size, type,
      [text = std::move(body), connection](std::size_t offset, std::size_t length,
                                           httplib::DataSink& sink) {
        return offset < text.size() &&
               sink.write(text.data() + offset, std::min(length, text.size() - offset)) &&
               connection == Connection::stays;
      });
}

void refuse(httplib::Response& response, Status status, const std::string& message,
            Connection connection = Connection::stays) {
  answer(response, status, Json::object({{"error", message}}).dump(), "application/json",
         connection);
}

/// Unpacked, and put together from its chunks. If there is none, `response` is the refusal.
std::optional<std::string> read_body(const httplib::ContentReader& reader,
                                     httplib::Response& response) {
  std::string body;
  bool fits = true;
  if (reader([&](const char* more, std::size_t size) {
        fits = body.size() + size <= largest_request;
        if (fits) body.append(more, size);
        return fits;
      }))
    return body;
  if (!fits || response.status == too_large) {
    refuse(response, too_large,
           fmt::format("the request is beyond the limit of {} MiB", largest_request >> 20),
           Connection::ends);
  } else {
    refuse(response, bad_request, "the request's body is damaged or cut off", Connection::ends);
  }
  return std::nullopt;
}

const char* type_of(const Path& file) {
  const auto extension = file.extension();
  return extension == ".html"  ? "text/html; charset=utf-8"
         : extension == ".js"  ? "text/javascript; charset=utf-8"
         : extension == ".css" ? "text/css; charset=utf-8"
         : extension == ".svg" ? "image/svg+xml"
                               : "text/plain; charset=utf-8";
}

bool has_cookie(const httplib::Request& request, const std::string& cookie) {
  const auto header = request.get_header_value("Cookie");
  const auto all = support::split(header, ';');
  return std::any_of(all.begin(), all.end(), [&](std::string_view one) {
    return same_secret(one.substr(one.starts_with(' ') ? 1 : 0), cookie);
  });
}

}  // namespace

Server::Server(Studio& studio, std::optional<int> port, Path pages)
    : studio_(studio),
      pages_(std::move(pages)),
      token_(new_secret()),
      page_pass_(new_secret()),
      http_(std::make_unique<httplib::Server>()) {
  http_->new_task_queue = [] { return new httplib::ThreadPool(threads); };
  // Not httplib's own choice, SO_REUSEPORT, with which another program could share the port.
  http_->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  http_->set_tcp_nodelay(true).set_keep_alive_max_count(1000).set_keep_alive_timeout(1);
  http_->set_payload_max_length(largest_request);
  http_->set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-store"}});
  http_->set_pre_routing_handler([this](const auto& request, auto& response) {
    using enum httplib::Server::HandlerResponse;
    return admits(request, response) ? Unhandled : Handled;
  });
  http_->Get(".*", std::bind_front(&Server::serve_page, this));
  http_->Post(
      ".*", httplib::Server::HandlerWithContentReader(std::bind_front(&Server::serve_call, this)));

  port_ = port.value_or(usual_port);
  if (port_ != 0 && !http_->bind_to_port(loopback, port_)) port_ = port ? -1 : 0;
  if (port_ == 0) port_ = http_->bind_to_any_port(loopback);
  if (port_ < 0)
    throw InputError("cannot listen on port {}; choose another with --port", port.value_or(0));
  listener_ = std::thread([this] { http_->listen_after_bind(); });
  // Until then, stop() would do nothing.
  while (!http_->is_running()) std::this_thread::yield();
}

Server::~Server() {
  http_->stop();
  listener_.join();
}

std::string Server::address() const {
  return fmt::format("http://{}:{}/?token={}", loopback, port_, token_);
}

bool Server::is_local(const httplib::Request& request) const {
  const auto host = request.get_header_value("Host");
  return (host == fmt::format("{}:{}", loopback, port_) ||
          host == fmt::format("localhost:{}", port_)) &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

std::string Server::page_cookie() const { return fmt::format("jalad-{}={}", port_, page_pass_); }

bool Server::admits(const httplib::Request& request, httplib::Response& response) const {
  const auto turn_away = [&](Status status, const char* message) {
    refuse(response, status, message, Connection::ends);
    return false;
  };
  if (!is_local(request)) return turn_away(forbidden, "only the IDE's own pages may ask");
  if (request.method == "GET" || request.method == "HEAD") {
    if (request.has_header("Transfer-Encoding") ||
        request.get_header_value("Content-Length").find_first_not_of('0') != std::string::npos)
      return turn_away(bad_request, "a request for a page has no body");
    if (same_secret(request.get_param_value("token"), token_) || has_cookie(request, page_cookie()))
      return true;
    answer(response, unauthorized,
           "Open the address that 'jalad ide' printed. It holds this run's token.\n", type_of({}));
    return false;
  }
  if (!same_secret(request.get_header_value("Authorization"), "Bearer " + token_))
    return turn_away(unauthorized,
                     "open the address that 'jalad ide' printed; it holds this run's token");
  if (request.method != "POST") return turn_away(not_found, "there is no such call; use POST");
  if (request.is_multipart_form_data())
    return turn_away(bad_request, "a call takes JSON, not a form");
  return true;
}

void Server::serve_page(const httplib::Request& request, httplib::Response& response) const {
  if (same_secret(request.get_param_value("token"), token_))
    response.set_header("Set-Cookie", page_cookie() + "; HttpOnly; SameSite=Strict; Path=/");
  const auto name = request.path == "/" ? "/index.html" : request.path;
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(pages_, ignored)) {
    if ("/" + file.path().filename().string() == name && file.is_regular_file())
      return answer(response, ok, support::read_bytes(file), type_of(file));
  }
  answer(response, not_found, "There is no such page.\n", type_of({}));
}

void Server::serve_call(const httplib::Request& request, httplib::Response& response,
                        const httplib::ContentReader& reader) const {
  const auto body = read_body(reader, response);
  if (!body) return;
  constexpr std::string_view prefix = "/api/";
  const auto route = request.path.starts_with(prefix)
                         ? routes_.find(request.path.substr(prefix.size()))
                         : routes_.end();
  if (route == routes_.end()) return refuse(response, not_found, "there is no such call");

  const auto fail = [&](Status status, const std::string& message) {
    refuse(response, status, studio_.workspace.shortened(message));
  };
  try {
    const Request arguments(Json::parse(body->empty() ? "{}" : *body, "the request"));
    answer(response, ok, route->second(studio_, arguments).dump(), "application/json");
  } catch (const Conflict& error) {
    fail(conflict, error.what());
  } catch (const InputError& error) {
    fail(bad_request, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    fail(bad_request, fmt::format("{}: {}", error.path1().string(), error.code().message()));
  } catch (const support::EngineError& error) {
    fail(engine_failed, error.what());
  } catch (const std::exception& error) {
    fail(internal_error, fmt::format("internal error: {}", error.what()));
  }
}

}  // namespace jalad::ide
