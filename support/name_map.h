#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace jalad::support {

/// Values by name, for the words that players look up at every beat: roles, sensors and goals. Such
/// a word fits into two numbers, so finding it takes no loop over its letters.
template <class Value>
class NameMap {
 public:
  using Map = std::map<std::string, Value>;

  NameMap() = default;
  NameMap(const NameMap& other) : map_(other.map_) { index_all(); }
  NameMap(NameMap&&) noexcept = default;
  NameMap& operator=(const NameMap& other) { return *this = NameMap(other); }
  NameMap& operator=(NameMap&&) noexcept = default;

  [[nodiscard]] const Map& all() const { return map_; }

  /// Null if there is none.
  [[nodiscard]] const Value* find(std::string_view name) const {
    if (slots_.empty()) return nullptr;
    const Key key = key_of(name);
    for (auto at = first_slot(key); slots_[at].entry != nullptr; at = next_slot(at)) {
      const auto& [held, entry] = slots_[at];
      if (held == key && (name.size() <= letters_in_a_key || name == entry->first))
        return &entry->second;
    }
    return nullptr;
  }

  /// Adds the name if it is new.
  Value& operator[](const std::string& name) {
    const auto [entry, added] = map_.try_emplace(name);
    if (added) 2 * map_.size() > slots_.size() ? index_all() : index(*entry);
    return entry->second;
  }

 private:
  struct Key {
    std::size_t size = 0;
    std::uint64_t head = 0;
    std::uint64_t tail = 0;
    bool operator==(const Key&) const = default;
  };
  struct Slot {
    Key key;
    const typename Map::value_type* entry = nullptr;
  };
  static constexpr std::size_t letters_in_a_key = 16;

  template <class Word>
  static Key ends_of(std::string_view name) {
    Word head = 0;
    Word tail = 0;
    std::memcpy(&head, name.data(), sizeof head);
    std::memcpy(&tail, name.data() + name.size() - sizeof tail, sizeof tail);
    return {name.size(), head, tail};
  }
  static Key key_of(std::string_view name) {
    const auto size = name.size();
    if (size > letters_in_a_key) return {size, std::hash<std::string_view>()(name)};
    return size >= 8   ? ends_of<std::uint64_t>(name)
           : size >= 4 ? ends_of<std::uint32_t>(name)
           : size >= 2 ? ends_of<std::uint16_t>(name)
           : size == 1 ? ends_of<std::uint8_t>(name)
                       : Key();
  }

  [[nodiscard]] std::size_t first_slot(const Key& key) const {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    return (key.head * golden + key.tail) * golden >> (64 - std::countr_zero(slots_.size()));
  }
  [[nodiscard]] std::size_t next_slot(std::size_t at) const {
    return (at + 1) & (slots_.size() - 1);
  }

  void index(const typename Map::value_type& entry) {
    const Key key = key_of(entry.first);
    auto at = first_slot(key);
    while (slots_[at].entry != nullptr) at = next_slot(at);
    slots_[at] = {key, &entry};
  }
  void index_all() {
    slots_.assign(std::bit_ceil(4 * (map_.size() + 1)), {});
    for (const auto& entry : map_) index(entry);
  }

  Map map_;
  std::vector<Slot> slots_;  // A power of two of them, and at least half empty.
};

}  // namespace jalad::support
