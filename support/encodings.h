#pragma once

#include <string>

namespace jalad::support {

/// Text that begins with a byte-order mark, in UTF-8 and without the mark. Any other is unchanged.
std::string decode_marked(std::string bytes);

/// A player's or file's name can be in any encoding, but JSON must be UTF-8. A stray byte is taken
/// for Latin-1.
std::string as_utf8(const std::string& text);

}  // namespace jalad::support
