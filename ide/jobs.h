#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "ide/workspace.h"
#include "support/json.h"

namespace jalad::ide {

/// Long work, each piece on a thread of its own. Destruction cancels it and waits. The entries of
/// tournaments, leagues, training and what-ifs are kept in the workspace, and outlast a restart.
class Jobs {
 public:
  /// What a job can do while it runs.
  struct Handle {
    std::stop_token stop;
    /// Sets members of the job's entry in list().
    std::function<void(const support::Json& members)> report;
  };
  using Work = std::function<void(const Handle&)>;

  explicit Jobs(const Workspace& workspace);
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs();

  /// `about` is an object that its entry starts from. Gives its id.
  int start(support::Json about, Work work);
  /// Each has an `id` and a `state`: running, done, cancelled, or failed with an `error`.
  [[nodiscard]] support::Json list() const;
  /// Those of every training, also if they were dismissed.
  [[nodiscard]] support::Json trainings() const;
  void cancel(int id);
  /// Takes one that has ended off the list.
  void dismiss(int id);

 private:
  struct Job {
    support::Json entry;
    std::jthread thread;
    std::chrono::steady_clock::time_point stored;

    [[nodiscard]] bool running() const { return entry["state"] == "running"; }
  };

  Job& find(int id);
  [[nodiscard]] Path file_of(int id) const;
  void store(Job& job) const;
  void report(int id, const support::Json& members);

  const Workspace& workspace_;
  mutable std::mutex mutex_;
  std::map<int, Job> jobs_;
  int last_id_ = 0;
};

}  // namespace jalad::ide
