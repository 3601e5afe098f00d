#pragma once

#include <map>
#include <memory>

#include "support/files.h"
#include "support/sandbox.h"

namespace jalad::wargus_files {

/// A map's Lua, in the sandbox. It can load the Lua files that lie beside it, and no others.
class MapScript {
 public:
  /// Runs the map's files. Errors throw InputError, naming the file and the line.
  explicit MapScript(const support::Path& map);

  /// What map.lua made of them, with what a .pud has that its Lua does not as `unconverted`.
  [[nodiscard]] const support::Json& description() const { return description_; }
  /// Runs each of its triggers once, for a slot. `state` is called if one asks about the game.
  support::Json run_triggers(int slot, int cycle, const std::function<support::Json()>& state);

 private:
  /// A piece of Lua. Lua cuts long names short in its messages, so each goes by a short one.
  struct Chunk {
    support::Path file;
    std::string text;
  };
  using Chunks = std::map<std::string, Chunk>;

  support::Json answer(const support::Json::Array& question);
  [[nodiscard]] std::string explained(std::string message) const;

  support::Path map_;
  std::shared_ptr<Chunks> chunks_;
  support::Script script_;
  support::Json description_;
};

}  // namespace jalad::wargus_files
