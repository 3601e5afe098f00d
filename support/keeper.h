#pragma once

#include <sys/types.h>

namespace jalad::support {

/// Makes a child that has just been forked from `parent`, with all signals blocked, the keeper of a
/// new process. It returns only in that new one.
///
/// The keeper waits until that process ends, the parent's thread ends, or it gets SIGTERM. It then
/// kills the process and all that it has started, even those that have left it, and ends in the way
/// that the process did. Its standard error stays open until then.
void become_keeper(pid_t parent);

}  // namespace jalad::support
