#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>

#include "stratagus_bridge/process.h"
#include "stratagus_bridge/shared_core.h"
#include "support/json.h"
#include "support/temporary_folder.h"

namespace jalad::stratagus_bridge {

/// Where the real engine is, and how to run it.
struct Installation {
  support::Path program;
  support::Path data;
  bool watch = false;  ///< In a window at normal speed, rather than headless at full speed.
  /// A headless engine that is silent for this long has hung. A watched one may just be paused.
  std::chrono::milliseconds patience = std::chrono::seconds(60);
};

/// A file that is in a data folder while it is being prepared.
constexpr auto unfinished_mark = "unfinished";

/// Throws InputError, saying what to do, unless the program and the data folder are there.
void require_installed(const Installation& installation);

/// Stratagus running one of the scripts in stratagus_bridge/lua, with a user folder of its own.
/// Whatever goes wrong in it throws EngineError, with the cause and the engine's last words.
class Session {
 public:
  /// `settings` is the inside of a Lua table, which the script receives with `fifo` added.
  /// `start_log` is the replay that it can start as "~start.log". The engine's own logs go to the
  /// folder `logs`, if one is named.
  Session(const Installation& installation, const std::string& script, const std::string& settings,
          const std::string& start_log = "", const support::Path& logs = {});

  /// The script's next message.
  support::Json receive();
  /// The same, or nothing once a person has left the game or closed the window.
  std::optional<support::Json> receive_until_left();
  /// Gives a person a few seconds to read the last dialog and leave.
  void linger();

  /// Hands the script a chunk of Lua, which it must be about to read from its FIFO.
  void send(const std::string& lua);

 private:
  std::optional<support::Json> next_message(std::chrono::steady_clock::time_point until);
  [[noreturn]] void fail_silent();
  [[noreturn]] void fail(const std::string& cause);
  [[nodiscard]] std::chrono::steady_clock::time_point deadline() const;
  void keep(std::string line);

  Installation installation_;
  support::TemporaryFolder folder_;
  std::optional<Process> process_;
  std::optional<SharedCore> core_;  // Of a headless engine.
  std::deque<std::string> last_words_;
};

}  // namespace jalad::stratagus_bridge
