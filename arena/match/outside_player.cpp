#include "arena/match/outside_player.h"

#include <fcntl.h>
#include <unistd.h>

#include "arena/match/outside_lines.h"
#include "support/encodings.h"
#include "traces/lines.h"

namespace jalad::arena {
namespace {

using support::Json;

/// The first answer takes in the start of an interpreter and its libraries.
constexpr int timeouts_for_the_first_answer = 3;
/// For a program whose output has ended to say why, and exit.
constexpr std::chrono::seconds time_to_exit{2};
constexpr std::size_t longest_quotation = 100;

/// The beginning of a line, fit for a terminal.
std::string quotation(const std::string& line) {
  auto text = line.substr(0, longest_quotation);
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return support::as_utf8(text) + (line.size() > text.size() ? "..." : "");
}

}  // namespace

OutsidePlayer::OutsidePlayer(std::string name, int seed, OutsideTerms terms,
                             behaviors::Vocabulary vocabulary)
    : name_(std::move(name)),
      seed_(seed),
      terms_(std::move(terms)),
      vocabulary_(std::move(vocabulary)) {
  terms_.check(name_);
}

void OutsidePlayer::take_seat(const traces::Header& header, int slot, game::Cycle max_cycles) {
  slot_ = slot;
  start_ = start_line(header, slot, seed_, max_cycles, vocabulary_.rules());
}

void OutsidePlayer::start() {
  if (name_ == caller_name) {
    channel_ = &caller_.emplace(support::LineChannel::Ends{
        fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)});
  } else {
    // A Python program that forgets to flush its output works all the same.
    process_.emplace(std::vector<std::string>{"/bin/sh", "-c", name_.substr(outside_prefix.size())},
                     std::vector<std::string>{"PYTHONUNBUFFERED=1"}, terms_.folder,
                     support::Process::Output::dialog);
    channel_ = &process_->channel();
  }
  channel_->send(std::exchange(start_, {}).dump());
}

support::LineChannel::Deadline OutsidePlayer::in(std::chrono::duration<double> time) const {
  using std::chrono::steady_clock;
  // The caller may well be a person at a prompt.
  return caller_ ? steady_clock::time_point::max()
                 : steady_clock::now() + std::chrono::duration_cast<steady_clock::duration>(time);
}

Json OutsidePlayer::frame(const game::View& view) {
  auto state = in_sight(view);
  auto line = traces::frame_line(state, told_ ? &*told_ : nullptr, view.rules());
  if (!refused_.empty()) line.set("refused", std::exchange(refused_, {}));
  told_ = std::move(state);
  return line;
}

std::optional<std::string> OutsidePlayer::next_line(support::LineChannel::Deadline deadline) {
  for (;;) {
    auto line = channel_->read_line(deadline, longest_answer);
    ++lines_;
    if (!line || line->find_first_not_of(" \t\r") != std::string::npos) return line;
  }
}

std::vector<game::Command> OutsidePlayer::act(const game::View& view) {
  const auto timeout = terms_.timeout * (told_ ? 1 : timeouts_for_the_first_answer);
  if (!told_) start();
  channel_->send(frame(view).dump());
  const auto deadline = in(timeout);
  const auto line = next_line(deadline);
  if (!line && left()) return {};
  if (!line && channel_->closed()) fail_closed();
  if (!line)
    fail(fmt::format("gave no answer in {:g} s", timeout.count()),
         "It must write a line for each frame, and flush it. --exec-timeout gives it longer.");
  std::vector<game::Command> commands;
  try {
    commands = read_answer(*line, lines_, vocabulary_);
  } catch (const support::InputError& error) {
    fail("wrote what is no answer",
         fmt::format("{}\n  {}\nEach line must be {{\"orders\": [...]}}, as docs/outside.md says. "
                     "Other text goes to standard error.",
                     error.what(), quotation(*line)));
  }
  if (!channel_->flush(deadline))
    fail("stopped reading", "It must read each frame that it answers.");
  return commands;
}

void OutsidePlayer::hear(const traces::Events& events) {
  int index = 0;
  for (const auto& event : events) {
    const auto* given = std::get_if<traces::OrderGiven>(&event);
    if (given == nullptr || given->slot != slot_) continue;
    if (given->refused)
      refused_.push_back(traces::event_line(event, vocabulary_.rules()).set("index", index));
    ++index;
  }
}

void OutsidePlayer::leave(const traces::Ending& ending, const game::View* view) {
  if (channel_ == nullptr) return;
  auto line = traces::tagged(ending);
  if (view != nullptr) line.set("frame", frame(*view));
  channel_->send(line.dump());
  if (caller_) {
    channel_->flush(in(terms_.timeout));
  } else {
    channel_->hang_up(in(terms_.timeout));
  }
  channel_ = nullptr;
  process_.reset();
}

void OutsidePlayer::fail_closed() {
  if (!channel_->hang_up(in(time_to_exit)))
    fail("closed its output", "It must answer each frame until the end.");
  const auto remark = channel_->last_remark();
  if (process_->could_not_run() && lines_ == 1) {
    channel_ = nullptr;
    throw support::InputError("{} could not be run; mend the command. The shell says: {}", name_,
                              remark);
  }
  fail(process_->ending().value_or("ended"), remark.empty()
                                                 ? "It must answer each frame until the end."
                                                 : "Its last words: " + support::as_utf8(remark));
}

void OutsidePlayer::fail(const std::string& cause, const std::string& remedy) {
  channel_ = nullptr;
  process_.reset();
  throw support::EngineError("the outside player in slot {} ({}) {} at cycle {}.\n{}", slot_, name_,
                             cause, told_->cycle.count(), remedy);
}

}  // namespace jalad::arena
