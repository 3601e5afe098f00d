#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace jalad::support {

/// The value for a name. Throws InputError, with a suggestion, if the map has none.
template <class Map>
const typename Map::mapped_type& look_up(const Map& entries, const std::string& name,
                                         std::string_view what) {
  if (const auto found = entries.find(name); found != entries.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(entries.size());
  for (const auto& entry : entries) known.push_back(entry.first);
  throw InputError("{}", unknown(what, name, known));
}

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
    return look_up(entries_, name, what_);
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(entries_.size());
    for (const auto& entry : entries_) all.push_back(entry.first);
    return all;
  }

 private:
  std::string what_;
  std::map<std::string, std::shared_ptr<const Interface>> entries_;
};

}  // namespace jalad::support
