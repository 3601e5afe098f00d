#include "stratagus_bridge/session.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "stratagus_bridge/files/replay_log.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/warnings.h"

namespace jalad::stratagus_bridge {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using support::InputError;
using wargus_files::lua_string;

constexpr std::string_view message_mark = "@jalad ";
constexpr std::size_t lines_kept = 8;
/// The engine is most often just about to open its FIFO.
constexpr int tries_without_sleep = 4;
constexpr auto time_to_read = 10s;

bool has_display() {
  const std::array names{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"};
  return std::any_of(names.begin(), names.end(),
                     [](const char* name) { return !support::environment(name).empty(); });
}

std::string start_script(const std::string& script, const std::string& settings,
                         const support::Path& fifo) {
  return fmt::format(R"(local function load_part(name, ...)
  return assert(loadfile({} .. name .. ".lua"))(...)
end
function SetTitleScreens() end
-- Lua cannot flush its output here, so blanks push each line out.
local print_held_back, blanks = print, string.rep(" ", {})
function print(...)
  print_held_back(...)
  print_held_back(blanks)
end
load_part({}, {{ fifo = {}, {} }}, load_part)
)",
                     lua_string(support::bundled("stratagus_bridge/lua/").string()),
                     Process::held_back(), lua_string(script), lua_string(fifo.string()), settings);
}

}  // namespace

void require_installed(const Installation& installation) {
  const auto& [program, data, watch, patience] = installation;
  if (program.empty()) {
    throw InputError(
        "the real engine is not set; give --stratagus or set JALAD_STRATAGUS (see docs/wargus.md)");
  }
  if (!fs::is_regular_file(program) || access(program.c_str(), X_OK) != 0) {
    throw InputError(
        "{}: not a program; --stratagus or JALAD_STRATAGUS must be the path of the stratagus "
        "executable",
        program.string());
  }
  if (data.empty()) {
    throw InputError(
        "Wargus's data is not set; give --wargus-data or set JALAD_WARGUS_DATA (see "
        "docs/wargus.md)");
  }
  if (fs::exists(data / unfinished_mark))
    throw InputError("{}: 'jalad wargus prepare' was interrupted; run it again", data.string());
  for (const char* needed : {"scripts/stratagus.lua", "scripts/wc2-config.lua", "graphics"}) {
    if (!fs::exists(data / needed)) {
      throw InputError(
          "{}: not a playable data folder, as it has no {}; make one with 'jalad wargus prepare'",
          data.string(), needed);
    }
  }
}

Session::Session(const Installation& installation, const std::string& script,
                 const std::string& settings, const std::string& start_log,
                 const support::Path& logs)
    : installation_(installation) {
  require_installed(installation);
  if (installation.watch && !has_display())
    throw InputError(
        "there is no display for the game's window; run this on a desktop, or set DISPLAY");
  // Writing to the FIFO of an engine that has just died must not end Jalad.
  std::signal(SIGPIPE, SIG_IGN);
  if (mkfifo((folder_ / "orders").c_str(), S_IRUSR | S_IWUSR) != 0) {
    throw InputError("{}: cannot make a FIFO there; set TMPDIR to a local folder",
                     folder_.path().string());
  }
  support::write_file(folder_ / "start.lua", start_script(script, settings, folder_ / "orders"));
  support::write_file(folder_ / "wc2/start.log", start_log);
  if (!logs.empty()) fs::create_directory_symlink(fs::absolute(logs), folder_ / "wc2/logs");

  std::vector<std::string> command{fs::absolute(installation.program),
                                   "-d",
                                   fs::absolute(installation.data),
                                   "-u",
                                   folder_.path(),
                                   "-c",
                                   folder_ / "start.lua"};
  std::vector<std::string> environment{"OMP_NUM_THREADS=1"};
  if (!installation.watch) {
    command.insert(command.end(), {"-g", "-b"});
    environment.insert(environment.end(), {"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy"});
  } else if (!fs::exists(installation.data / "sounds")) {
    environment.emplace_back("SDL_AUDIODRIVER=dummy");
  }
  process_.emplace(command, environment, folder_.path(), Process::Output::pipe);
  if (!installation.watch) core_.emplace(process_->id());
}

Clock::time_point Session::deadline() const {
  return Clock::now() + (installation_.watch ? 24h : installation_.patience);
}

support::Json Session::receive() {
  if (auto message = next_message(deadline())) return std::move(*message);
  fail_silent();
}

std::optional<support::Json> Session::receive_until_left() {
  auto message = next_message(deadline());
  if (!message && !process_->exited_normally()) fail_silent();
  return message && message->find("left") == nullptr ? message : std::nullopt;
}

void Session::linger() {
  const auto until = Clock::now() + time_to_read;
  while (const auto line = process_->read_line(until)) {
    if (line->find(R"({"left":true})") != std::string::npos) return;
  }
}

std::optional<support::Json> Session::next_message(Clock::time_point until) {
  while (auto line = process_->read_line(until)) {
    const auto mark = line->find(message_mark);
    if (mark == std::string::npos) {
      keep(std::move(*line));
      continue;
    }
    support::Json message;
    try {
      message = support::Json::parse(line->substr(mark + message_mark.size()), "its message");
    } catch (const InputError& error) {
      fail(process_->ending().value_or(fmt::format("broke off: {}", error.what())));
    }
    if (const auto* error = message.find("error")) fail("failed: " + error->string());
    if (const auto* cause = message.find("refused")) throw InputError("{}", cause->string());
    if (const auto* warning = message.find("warning")) {
      support::warn_once(warning->string(), warning->string());
    } else if (const auto* printed = message.find("printed")) {
      fmt::print(stderr, "{}\n", printed->string());
    } else {
      last_words_.clear();
      return message;
    }
  }
  return std::nullopt;
}

void Session::fail_silent() {
  fail(process_->ending().value_or(
      fmt::format("hung: no word for {} ms", installation_.patience.count())));
}

void Session::send(const std::string& lua) {
  const auto until = deadline();
  std::string_view left = lua;
  int fifo = -1;
  if (core_) core_->next_turn();
  // Nothing here blocks, since the engine may be dead or hung.
  for (int tries = 0; fifo < 0 || !left.empty(); ++tries) {
    if (fifo < 0) fifo = open((folder_ / "orders").c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (const auto written = fifo < 0 ? -1 : write(fifo, left.data(), left.size()); written >= 0) {
      left.remove_prefix(written);
    } else if (process_->ending() || Clock::now() > until) {
      close(fifo);
      while (auto line = process_->read_line(Clock::now() + 10ms)) keep(std::move(*line));
      fail(process_->ending().value_or("hung: it does not read its orders"));
    } else if (tries < tries_without_sleep) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(20us);
    }
  }
  close(fifo);
}

void Session::keep(std::string line) {
  line.erase(0, line.find_first_not_of(' '));
  // Without the game's CD, missing sounds are reported by the thousand. A backtrace of addresses
  // would push out the cause.
  for (const char* noise : {".wav", ".ogg", ".mid", "load the sound", "[0x"}) {
    if (line.find(noise) != std::string::npos) return;
  }
  if (line.empty()) return;
  last_words_.push_back(std::move(line));
  if (last_words_.size() > lines_kept) last_words_.pop_front();
}

void Session::fail(const std::string& cause) {
  std::string words = last_words_.empty() ? "" : "\nIts last output:";
  for (const auto& line : last_words_) words += "\n  " + line;
  throw support::EngineError("Stratagus {}{}", cause, words);
}

}  // namespace jalad::stratagus_bridge
