#include "learning/allen.h"

namespace jalad::learning {

Allen relate(Interval a, Interval b) {
  using enum Allen;
  if (a.end <= b.start) return a.end == b.start ? meets : before;
  if (b.end <= a.start) return b.end == a.start ? met_by : after;
  if (a.start == b.start) return a.end == b.end ? equals : a.end < b.end ? starts : started_by;
  if (a.end == b.end) return a.start > b.start ? finishes : finished_by;
  if (a.start < b.start) return a.end < b.end ? overlaps : contains;
  return a.end < b.end ? during : overlapped_by;
}

}  // namespace jalad::learning
