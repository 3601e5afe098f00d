#include "support/warnings.h"

#include <iostream>
#include <mutex>
#include <set>

namespace jalad::support {

void warn_once(const std::string& subject, const std::string& warning) {
  static std::mutex mutex;
  static std::set<std::string> subjects;
  const std::scoped_lock lock(mutex);
  if (subjects.insert(subject).second) std::cerr << "jalad: warning: " + warning + "\n";
}

}  // namespace jalad::support
