#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace jalad::support {

/// Implementations of one interface, chosen by name.
template <class Interface>
class Registry {
 public:
  /// `what` names the interface in error messages.
  explicit Registry(std::string what) : what_(std::move(what)) {}

  void add(const std::string& name, std::shared_ptr<const Interface> implementation) {
    entries_[name] = std::move(implementation);
  }
  [[nodiscard]] std::shared_ptr<const Interface> get(const std::string& name) const {
    if (const auto found = entries_.find(name); found != entries_.end()) return found->second;
    std::vector<std::string> names;
    for (const auto& entry : entries_) names.push_back(entry.first);
    throw InputError("{}", unknown(what_, name, names));
  }

 private:
  std::string what_;
  std::map<std::string, std::shared_ptr<const Interface>> entries_;
};

}  // namespace jalad::support
