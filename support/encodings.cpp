#include "support/encodings.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace jalad::support {
namespace {

void take_for_latin_1(const void* /*context*/, UConverterToUnicodeArgs* output, const char* bytes,
                      int size, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  const auto* first = reinterpret_cast<const unsigned char*>(bytes);
  const std::u16string letters(first, first + size);
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(output, letters.data(), size, 0, status);
}

/// Half a letter at the end is dropped. Other damage becomes U+FFFD, for a parser to refuse by
/// line.
void mark_damage(const void* /*context*/, UConverterToUnicodeArgs* output, const char* /*bytes*/,
                 int /*size*/, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  const int letters = *status == U_TRUNCATED_CHAR_FOUND ? 0 : 1;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(output, u"\uFFFD", letters, 0, status);
}

std::string convert(std::string_view bytes, const char* encoding, UConverterToUCallback on_damage) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer from(ucnv_open(encoding, &status));
  ucnv_setToUCallBack(from.getAlias(), on_damage, nullptr, nullptr, nullptr, &status);
  std::string text;
  const auto fill = [&] {
    text.resize(ucnv_toAlgorithmic(UCNV_UTF8, from.getAlias(), text.data(), std::ssize(text),
                                   bytes.data(), std::ssize(bytes), &status));
  };
  fill();  // This only measures.
  if (status == U_BUFFER_OVERFLOW_ERROR) status = U_ZERO_ERROR;
  fill();
  if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
  return text;
}

}  // namespace

std::string decode_marked(std::string bytes) {
  UErrorCode status = U_ZERO_ERROR;
  int mark = 0;
  const char* encoding =
      ucnv_detectUnicodeSignature(bytes.data(), std::ssize(bytes), &mark, &status);
  bytes.erase(0, mark);
  // UTF-8 keeps even its stray bytes, since stored hashes of maps count them.
  if (encoding == nullptr || std::string_view(encoding) == "UTF-8") return bytes;
  return convert(bytes, encoding, mark_damage);
}

std::string as_utf8(const std::string& text) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; })) return text;
  return convert(text, "UTF-8", take_for_latin_1);
}

}  // namespace jalad::support
