#pragma once

#include <string>

namespace jalad::cli {

/// A bar on standard error, if that is a terminal. It is wiped on destruction.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(int done, int total, const std::string& label) const;
  [[nodiscard]] bool visible() const { return visible_; }

 private:
  bool visible_;
};

}  // namespace jalad::cli
