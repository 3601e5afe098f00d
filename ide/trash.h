#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ide/workspace.h"

namespace jalad::ide {

/// Something that was removed or replaced.
struct Discarded {
  std::string name;                     ///< Of the file, or of the behavior's case base.
  std::optional<std::string> behavior;  ///< Then `kept` is a case base that holds only this.
  std::string kept;                     ///< Its file in the trash.
  std::int64_t time = 0;

  void fields(auto&& visit) {
    visit("name", name);
    visit("behavior", behavior);
    visit("kept", kept);
    visit("time", time);
  }
};

/// The workspace's trash. Each file there has a small one beside it that says what it was.
class Trash {
 public:
  explicit Trash(const Workspace& workspace) : workspace_(workspace) {}

  /// Copies a file there, before it is replaced. These three give the name that it is kept by.
  std::string keep_copy(const std::string& name) const;
  /// Takes a trace there with its origin, or a case base.
  std::string remove(const std::string& name) const;
  /// A place for the caller to put a case base that holds one behavior of another.
  std::string place_for(const std::string& case_base, const std::string& behavior) const;

  /// The latest first.
  [[nodiscard]] std::vector<Discarded> list() const;
  /// Throws InputError if it is not there any more.
  [[nodiscard]] Discarded find(const std::string& kept) const;
  /// Puts a file back, and gives its name. A trace or case base whose name is taken gets another,
  /// and any other file changes places with the present one.
  std::string restore(const Discarded& file) const;
  /// Deletes it for good.
  void forget(const std::string& kept) const;

 private:
  [[nodiscard]] std::string reserve(Discarded about) const;

  const Workspace& workspace_;
};

}  // namespace jalad::ide
