#pragma once

#include <optional>

#include "traces/stream.h"
#include "traces/trace.h"

namespace jalad::traces {

/// Writes a trace as the game goes. The file is not touched before begin().
class Writer : public Sink {
 public:
  Writer(support::Path path, const game::Rules& rules) : path_(std::move(path)), rules_(rules) {}

  void begin(const Header& header) override;
  void record(const game::State& state, const Events& events) override;
  void end(const Ending& ending) override;

 private:
  support::Path path_;
  const game::Rules& rules_;
  std::optional<OutputStream> stream_;
  std::optional<game::State> previous_;
  game::Cycle last_key_frame_{};
  TreeView tree_;
};

void write_trace(const support::Path& path, const Trace& trace, const game::Rules& rules);

}  // namespace jalad::traces
