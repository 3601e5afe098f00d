#pragma once

#include <optional>
#include <string>

#include "traces/stream.h"
#include "traces/trace.h"

namespace jalad::traces {

/// Turns a game into the lines of a trace.
class Encoder : public Sink {
 public:
  explicit Encoder(const game::Rules& rules) : rules_(rules) {}

  void begin(const Header& header) override;
  void record(const game::State& state, const Events& events) override;
  void end(const Ending& ending) override;

 private:
  /// A player under fog, and the others' units that it last had in sight.
  struct Onlooker {
    int slot = 0;
    game::Eyes eyes = game::Eyes::team;
    std::vector<game::UnitId> sees;
  };

  virtual void append(const std::string& lines, bool last) = 0;
  support::Json changes_of_sight(const game::State& state, bool key);

  const game::Rules& rules_;
  std::optional<game::State> previous_;
  game::Cycle last_key_frame_{};
  TreeView tree_;
  std::vector<Onlooker> onlookers_;
};

/// Writes a trace as the game goes. The file is not touched before begin().
class Writer : public Encoder {
 public:
  Writer(support::Path path, const game::Rules& rules) : Encoder(rules), path_(std::move(path)) {}

 private:
  void append(const std::string& lines, bool last) override;

  support::Path path_;
  std::optional<OutputStream> stream_;
};

/// Keeps the text of a trace in memory.
class Transcript : public Encoder {
 public:
  using Encoder::Encoder;
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void append(const std::string& lines, bool /*last*/) override { text_ += lines; }

  std::string text_;
};

/// Writes a finished trace, gzipped if its name ends in ".gz". The file is replaced whole or not at
/// all.
void write_trace(const support::Path& path, const Trace& trace, const game::Rules& rules);

}  // namespace jalad::traces
