#include "support/parallel.h"

#include <atomic>
#include <future>
#include <vector>

namespace jalad::support {

void in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    try {
      for (auto index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(jobs, count));
  for (auto& worker : workers) worker = std::async(std::launch::async, take_turns);
  for (auto& worker : workers) worker.get();
}

}  // namespace jalad::support
