#include "game/job.h"

namespace jalad::game {
namespace {

using namespace std::chrono_literals;
using Stage = Job::Stage;

/// A builder that stands still for this long is stuck.
constexpr Cycle builder_patience = 15s;
/// A worker finishes its step or its stroke of the axe before it heads for the site.
constexpr Cycle time_to_obey = 2s;
/// Training stops while there is no food; this leaves time to build a farm.
constexpr Cycle work_patience = 90s;

void fail(Job& job, FailureKind kind, const char* reason) {
  job.stage = Stage::failed;
  job.failure_kind = kind;
  job.failure = reason;
}

bool stalled(Job& job, int mark, Cycle now, Cycle patience) {
  if (std::exchange(job.mark, mark) != mark) job.changed = now;
  return now - job.changed > patience;
}

const Unit* newcomer(const Job& job, const View& view) {
  for (const Unit* unit : view.own()) {
    if (unit->id > job.newest && view.rules().is_a(unit->type, job.product) &&
        (!job.site || unit->tile == job.site))
      return unit;
  }
  return nullptr;
}

void follow_building(Job& job, const View& view) {
  const Unit* builder = view.find(job.actor);
  if (const Unit* building = newcomer(job, view)) {
    job.made = building->id;
    job.stage = building->complete() ? Stage::done : Stage::running;
  } else if (job.stage == Stage::running) {
    fail(job, FailureKind::unit_lost, "the building was destroyed");
  } else if (builder == nullptr) {
    fail(job, FailureKind::unit_lost, "the builder died");
  } else if (builder->target == job.site) {
    const int place = 1 + builder->tile.y * largest_map_side + builder->tile.x;
    if (stalled(job, place, view.now(), builder_patience))
      fail(job, FailureKind::site_blocked, "the site was blocked");
  } else if (job.mark != 0 || view.now() - job.changed > time_to_obey) {
    fail(job, FailureKind::site_blocked, "the site was blocked");
  }
}

bool finished(Job& job, const Unit& maker, const View& view) {
  if (job.kind == OrderKind::research) return view.count(job.product) > 0;
  if (job.kind == OrderKind::upgrade) {
    job.made = maker.id;
    return maker.type == job.product;
  }
  if (maker.activity == Activity::training && maker.progress.count() >= job.mark) {
    if (!view.units().empty()) job.newest = view.units().back().id;
    return false;
  }
  const Unit* unit = newcomer(job, view);
  if (unit != nullptr) job.made = unit->id;
  return unit != nullptr;
}

}  // namespace

Job Job::start(const Order& order, const View& view) {
  return {.kind = order.kind,
          .product = *order.product,
          .actor = order.actors.front(),
          .site = order.kind == OrderKind::build ? order.tile : std::nullopt,
          .newest = view.units().back().id,
          .changed = view.now()};
}

void Job::follow(const View& view) {
  const Unit* maker = view.find(actor);
  if (kind == OrderKind::build) {
    follow_building(*this, view);
  } else if (maker == nullptr) {
    fail(*this, FailureKind::unit_lost, "the producer was destroyed");
  } else if (finished(*this, *maker, view)) {
    stage = Stage::done;
  } else if (maker->idle()) {
    fail(*this, FailureKind::order_dropped, "the producer did not carry out the order");
  } else if (stalled(*this, maker->progress.count(), view.now(), work_patience)) {
    fail(*this, FailureKind::stalled, "the work came to a halt");
  } else {
    stage = Stage::running;
  }
}

}  // namespace jalad::game
