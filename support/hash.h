#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jalad::support {

/// 64-bit FNV-1a. Stored files hold these hashes, so the function must never change.
class Hash {
 public:
  Hash& add(std::int64_t number) {
    for (int shift = 0; shift < 64; shift += 8) mix(static_cast<std::uint64_t>(number) >> shift);
    return *this;
  }
  Hash& add(std::string_view text) {
    for (const char c : text) mix(static_cast<unsigned char>(c));
    return add(static_cast<std::int64_t>(text.size()));
  }
  [[nodiscard]] std::string hex() const {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[(value_ >> shift) & 15];
    return text;
  }

 private:
  void mix(std::uint64_t byte) { value_ = (value_ ^ (byte & 0xFF)) * 0x100000001B3; }

  std::uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace jalad::support
