#include "ide/jobs.h"

#include <algorithm>

#include "support/error.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::Json;

constexpr int most_running = 16;

}  // namespace

Jobs::~Jobs() {
  for (auto& entry : jobs_) entry.second.thread.request_stop();
  for (auto& entry : jobs_) entry.second.thread.join();
}

int Jobs::start(Json about, Work work) {
  const std::scoped_lock lock(mutex_);
  if (std::count_if(jobs_.begin(), jobs_.end(),
                    [](const auto& entry) { return entry.second.running(); }) >= most_running)
    throw InputError("{} jobs are running already; cancel one first", most_running);
  const int id = ++last_id_;
  about.set("id", id).set("state", "running");
  std::jthread thread([this, id, work = std::move(work)](const std::stop_token& stop) {
    auto outcome = Json::object({{"state", "done"}});
    try {
      work({stop, [&](const Json& members) { report(id, members); }});
    } catch (const support::Cancelled&) {
      outcome.set("state", "cancelled");
    } catch (const std::exception& error) {
      outcome.set("state", "failed").set("error", workspace_.shortened(error.what()));
    }
    report(id, outcome);
  });
  jobs_[id] = {std::move(about), std::move(thread)};
  return id;
}

void Jobs::report(int id, const Json& members) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [key, value] : members.members()) find(id).entry.set(key, value);
}

Jobs::Job& Jobs::find(int id) {
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) throw InputError("there is no job {}", id);
  return found->second;
}

Json Jobs::list() const {
  const std::scoped_lock lock(mutex_);
  Json::Array entries;
  for (const auto& entry : jobs_) entries.push_back(entry.second.entry);
  return entries;
}

void Jobs::cancel(int id) {
  const std::scoped_lock lock(mutex_);
  find(id).thread.request_stop();
}

void Jobs::dismiss(int id) {
  const std::scoped_lock lock(mutex_);
  if (find(id).running()) throw InputError("job {} is still running; cancel it first", id);
  jobs_.erase(id);
}

}  // namespace jalad::ide
