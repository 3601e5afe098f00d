#pragma once

#include <functional>

namespace jalad::support {

/// Calls `work` with each number below `count`, on at most `jobs` threads. After an exception no
/// more is begun, and it is thrown again once the work under way has ended.
void in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace jalad::support
