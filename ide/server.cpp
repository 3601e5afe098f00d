#include "ide/server.h"

#include <httplib.h>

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

/// Through a provider, because httplib would compress a plain body, which on loopback only delays.
void answer(httplib::Response& response, Status status, std::string body, const char* type) {
  response.status = status;
  if (body.empty()) return;
  const auto size = body.size();
  response.set_content_provider(
      size, type,
      [text = std::move(body)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset < text.size() &&
               sink.write(text.data() + offset, std::min(length, text.size() - offset));
      });
}

void refuse(httplib::Response& response, Status status, const std::string& message) {
  answer(response, status, Json::object({{"error", message}}).dump(), "application/json");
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
  const auto guarded = [this](auto serve) {
    return [this, serve](const httplib::Request& request, httplib::Response& response) {
      if (!is_local(request))
        return refuse(response, forbidden, "only the IDE's own pages may ask");
      (this->*serve)(request, response);
    };
  };
  http_->Get(".*", guarded(&Server::serve_page));
  http_->Post(".*", httplib::Server::Handler(guarded(&Server::serve_call)));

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

void Server::serve_page(const httplib::Request& request, httplib::Response& response) const {
  const auto cookie = fmt::format("jalad-{}={}", port_, page_pass_);
  if (same_secret(request.get_param_value("token"), token_)) {
    response.set_header("Set-Cookie", cookie + "; HttpOnly; SameSite=Strict; Path=/");
  } else if (!has_cookie(request, cookie)) {
    return answer(response, unauthorized,
                  "Open the address that 'jalad ide' printed. It holds this run's token.\n",
                  type_of({}));
  }
  const auto name = request.path == "/" ? "/index.html" : request.path;
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(pages_, ignored)) {
    if ("/" + file.path().filename().string() == name && file.is_regular_file())
      return answer(response, ok, support::read_bytes(file), type_of(file));
  }
  answer(response, not_found, "There is no such page.\n", type_of({}));
}

void Server::serve_call(const httplib::Request& request, httplib::Response& response) const {
  if (!same_secret(request.get_header_value("Authorization"), "Bearer " + token_))
    return refuse(response, unauthorized,
                  "open the address that 'jalad ide' printed; it holds this run's token");
  constexpr std::string_view prefix = "/api/";
  const auto route = request.path.starts_with(prefix)
                         ? routes_.find(request.path.substr(prefix.size()))
                         : routes_.end();
  if (route == routes_.end()) return refuse(response, not_found, "there is no such call");

  const auto fail = [&](Status status, const std::string& message) {
    refuse(response, status, studio_.workspace.shortened(message));
  };
  try {
    const Request arguments(Json::parse(request.body.empty() ? "{}" : request.body, "the request"));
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
