#include "ide/jobs.h"

#include <algorithm>

#include "support/error.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::Json;

constexpr int most_running = 16;
/// A job that is killed loses at most the progress of this long from its entry.
constexpr std::chrono::seconds between_stores(2);

bool lasts(const Json& entry) {
  const auto* kind = entry.find("kind");
  return kind != nullptr &&
         (*kind == "tournament" || *kind == "league" || *kind == "training" || *kind == "what-if");
}

}  // namespace

Jobs::Jobs(const Workspace& workspace) : workspace_(workspace) {
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(workspace.own("jobs"), ignored)) {
    try {
      Job job{Json::read(workspace.path(file.path()), support::largest_record)};
      const int id = static_cast<int>(job.entry["id"].integer());
      if (job.running()) job.entry.set("state", "cancelled");
      last_id_ = std::max(last_id_, id);
      if (lasts(job.entry) && file.path() == file_of(id)) jobs_[id] = std::move(job);
    } catch (const InputError&) {
      // It must not keep the IDE from opening, and a run's results are in its folder too.
    }
  }
}

Path Jobs::file_of(int id) const { return workspace_.own(fmt::format("jobs/{}.json", id)); }

void Jobs::store(Job& job) const {
  const auto now = std::chrono::steady_clock::now();
  if (!lasts(job.entry) || (job.running() && now - job.stored < between_stores)) return;
  job.stored = now;
  try {
    support::write_file(file_of(static_cast<int>(job.entry["id"].integer())), job.entry.dump());
  } catch (const std::runtime_error& error) {
    job.entry.set("error", workspace_.shortened(error.what()));
  }
}

Jobs::~Jobs() {
  for (auto& entry : jobs_) entry.second.thread.request_stop();
  for (auto& entry : jobs_) {
    if (entry.second.thread.joinable()) entry.second.thread.join();
  }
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
  store(jobs_[id] = {std::move(about), std::move(thread)});
  return id;
}

void Jobs::report(int id, const Json& members) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [key, value] : members.members()) find(id).entry.set(key, value);
  store(find(id));
}

Jobs::Job& Jobs::find(int id) {
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) throw InputError("there is no job {}", id);
  return found->second;
}

Json Jobs::list() const {
  const std::scoped_lock lock(mutex_);
  Json::Array entries;
  for (const auto& [id, job] : jobs_) {
    if (job.entry.find("dismissed") == nullptr) entries.push_back(job.entry);
  }
  return entries;
}

Json Jobs::trainings() const {
  const std::scoped_lock lock(mutex_);
  Json::Array entries;
  for (const auto& [id, job] : jobs_) {
    if (job.entry["kind"] == "training") entries.push_back(job.entry);
  }
  return entries;
}

void Jobs::cancel(int id) {
  const std::scoped_lock lock(mutex_);
  find(id).thread.request_stop();
}

void Jobs::dismiss(int id) {
  const std::scoped_lock lock(mutex_);
  if (find(id).running()) throw InputError("job {} is still running; cancel it first", id);
  if (auto& job = find(id); job.entry["kind"] == "training") {
    job.entry.set("dismissed", true);
    return store(job);
  }
  std::filesystem::remove(file_of(id));
  jobs_.erase(id);
}

}  // namespace jalad::ide
