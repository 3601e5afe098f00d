#include "ide/routes.h"

namespace jalad::ide {
namespace {

Json list_jobs(Studio& studio, const Request& /*request*/) { return studio.jobs.list(); }

Json cancel_job(Studio& studio, const Request& request) {
  studio.jobs.cancel(request.get<int>("job"));
  return Json::object();
}

Json dismiss_job(Studio& studio, const Request& request) {
  studio.jobs.dismiss(request.get<int>("job"));
  return Json::object();
}

}  // namespace

Routes job_routes() {
  return {{"jobs", list_jobs}, {"jobs/cancel", cancel_job}, {"jobs/dismiss", dismiss_job}};
}

}  // namespace jalad::ide
