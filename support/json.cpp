#include "support/json.h"

#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>

#include "support/encodings.h"
#include "support/error.h"
#include "support/text.h"
#include "support/warnings.h"

namespace jalad::support {
namespace {

constexpr int deepest_nesting = 64;
constexpr std::size_t most_warnings = 10;

/// Builds a value from the parser's events.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON gives the names.
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  explicit Builder(rapidjson::MemoryStream& stream) : stream_(stream) {}

  bool Null() { return put({}); }
  bool Bool(bool value) { return put(value); }
  /// Not by RapidJSON 1.1, whose exact conversion is undefined for some exponents. RapidJSON also
  /// stops after a leading zero, so the rest of such a number is taken from the stream here.
  bool RawNumber(const char* /*text*/, std::size_t size, bool /*copy*/) {
    const char* text = stream_.src_ - size;
    std::int64_t whole = 0;
    const auto as_whole = std::from_chars(text, stream_.end_, whole);
    if (as_whole.ec == std::errc() && as_whole.ptr >= stream_.src_) {
      stream_.src_ = as_whole.ptr;
      if (std::string_view(".eE").find(stream_.Peek()) == std::string_view::npos) return put(whole);
    }
    double number = 0;
    const auto as_number = std::from_chars(text, stream_.end_, number);
    stream_.src_ = as_number.ptr;
    return as_number.ec == std::errc() && put(number);
  }
  bool String(const char* text, std::size_t size, bool /*copy*/) {
    return put(std::string(text, size));
  }
  bool Key(const char* text, std::size_t size, bool copy) {
    key_ends_.push_back(stream_.Tell());
    return String(text, size, copy);
  }
  bool StartArray() { return ++depth_ <= deepest_nesting; }
  bool StartObject() { return StartArray(); }
  bool EndArray(std::size_t size) {
    const auto first = values.end() - static_cast<std::ptrdiff_t>(size);
    return close(first, Json::Array(std::move_iterator(first), std::move_iterator(values.end())));
  }
  bool EndObject(std::size_t size) {
    const auto first = values.end() - static_cast<std::ptrdiff_t>(2 * size);
    Json::Object object;
    object.reserve(size);
    for (auto key = first; key != values.end(); key += 2)
      object.emplace_back(key->string(), std::move(key[1]));
    note_repeats(object);
    return close(first, std::move(object));
  }

  /// Why it stopped the parser.
  [[nodiscard]] std::string objection() const {
    return depth_ > deepest_nesting ? fmt::format("nested deeper than {} levels", deepest_nesting)
                                    : "this number is out of range";
  }

  Json::Array values;  ///< Those that are whole, and not yet in their array or object.
  /// Keys that their object has had before, each with the place where it ends in the text.
  std::vector<std::pair<std::string, std::size_t>> repeats;

 private:
  void note_repeats(const Json::Object& object) {
    const auto first = key_ends_.size() - object.size();
    sorted_.clear();
    for (const auto& member : object)
      sorted_.emplace_back(member.first.size(), member.first, key_ends_[first + sorted_.size()]);
    key_ends_.resize(first);
    std::sort(sorted_.begin(), sorted_.end());
    for (std::size_t i = 1; i < sorted_.size() && repeats.size() < most_warnings; ++i) {
      const auto& [length, key, end] = sorted_[i];
      if (key == std::get<1>(sorted_[i - 1])) repeats.emplace_back(key, end);
    }
  }
  bool put(Json value) {
    values.push_back(std::move(value));
    return true;
  }
  bool close(Json::Array::iterator first, Json whole) {
    --depth_;
    values.erase(first, values.end());
    return put(std::move(whole));
  }

  rapidjson::MemoryStream& stream_;
  int depth_ = 0;
  std::vector<std::size_t> key_ends_;  // Of the objects that are not yet whole.
  // One object's keys. They go by length first, which is quicker to compare.
  std::vector<std::tuple<std::size_t, std::string_view, std::size_t>> sorted_;
};
// NOLINTEND(readability-identifier-naming)

struct Printer {
  rapidjson::Writer<rapidjson::StringBuffer>& writer;

  void operator()(std::monostate /*null*/) { writer.Null(); }
  void operator()(bool value) { writer.Bool(value); }
  void operator()(std::int64_t value) { writer.Int64(value); }
  void operator()(double value) { writer.Double(value); }
  void operator()(const std::string& value) {
    const auto text = as_utf8(value);
    writer.String(text.data(), text.size());
  }
  void operator()(const Json::Array& array) {
    writer.StartArray();
    for (const auto& item : array) std::visit(*this, item.value());
    writer.EndArray();
  }
  void operator()(const Json::Object& object) {
    writer.StartObject();
    for (const auto& [key, item] : object) {
      (*this)(key);
      std::visit(*this, item.value());
    }
    writer.EndObject();
  }
};

std::string indented(const Json& json, int depth, const std::string& margin) {
  const auto* array = std::get_if<Json::Array>(&json.value());
  const auto* object = std::get_if<Json::Object>(&json.value());
  const std::string inner = margin + "  ";
  std::vector<std::string> lines;
  if (depth > 0 && array != nullptr) {
    for (const auto& item : *array) lines.push_back(inner + indented(item, depth - 1, inner));
  } else if (depth > 0 && object != nullptr) {
    for (const auto& [key, item] : *object) {
      lines.push_back(inner + Json(key).dump() + ": " + indented(item, depth - 1, inner));
    }
  }
  if (lines.empty()) return json.dump();
  const std::string_view brackets = array != nullptr ? "[]" : "{}";
  return fmt::format("{}\n{}\n{}{}", brackets[0], join(lines, ",\n"), margin, brackets[1]);
}

template <class Kind>
const Kind& expect(const Json& json, std::string_view kind) {
  if (const auto* value = std::get_if<Kind>(&json.value())) return *value;
  throw InputError("expected {}, found {}", kind, json.dump().substr(0, 40));
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(std::int64_t value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(std::string value) : value_(std::move(value)) {}
Json::Json(const char* value) : value_(std::string(value)) {}
Json::Json(Array value) : value_(std::move(value)) {}
Json::Json(Object value) : value_(std::move(value)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;
bool Json::operator==(const Json& other) const { return value_ == other.value_; }

Json Json::object(std::initializer_list<Member> members) { return Object(members); }

Json Json::parse(std::string_view text, std::string_view source, int first_line) {
  constexpr auto flags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag |
                         rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  rapidjson::MemoryStream stream(text.data(), text.size());
  Builder builder(stream);
  auto result = rapidjson::Reader().Parse<flags>(stream, builder);
  // The parser takes a zero byte for the end.
  if (!result.IsError() && stream.Tell() < text.size())
    result.Set(rapidjson::kParseErrorDocumentRootNotSingular, stream.Tell());
  const auto line_at = [&](std::size_t offset) {
    return first_line + std::ranges::count(text.substr(0, offset), '\n');
  };
  if (result.IsError()) {
    const auto before = text.substr(0, result.Offset());
    throw InputError("{}:{}:{}: {}", source, line_at(before.size()),
                     before.size() - before.rfind('\n'),
                     result.Code() == rapidjson::kParseErrorTermination
                         ? builder.objection()
                         : fmt::format("not JSON: {}", rapidjson::GetParseError_En(result.Code())));
  }
  for (const auto& [key, end] : builder.repeats) {
    warn_once(fmt::format("{}:{}", source, key),
              fmt::format("{}:{}: the key {} is given twice; keep only the one that you mean",
                          source, line_at(end), Json(key.substr(0, 80)).dump()));
  }
  return std::move(builder.values.at(0));
}

Json Json::read(const Path& path, std::size_t limit) {
  return parse(read_text(path, limit), path.string());
}

std::string Json::dump() const {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer writer(buffer);
  std::visit(Printer{writer}, value_);
  return {buffer.GetString(), buffer.GetSize()};
}

std::string Json::pretty(int depth) const { return indented(*this, depth, "") + "\n"; }

bool Json::boolean() const { return expect<bool>(*this, "true or false"); }

const std::string& Json::string() const { return expect<std::string>(*this, "a string"); }
const Json::Array& Json::array() const { return expect<Array>(*this, "a list"); }
const Json::Object& Json::members() const { return expect<Object>(*this, "an object"); }

std::int64_t Json::integer() const {
  // Some programs write every number with a point.
  const auto* real = std::get_if<double>(&value_);
  if (real != nullptr && std::abs(*real) < 1e15 && *real == std::floor(*real))
    return static_cast<std::int64_t>(*real);
  return expect<std::int64_t>(*this, "a whole number");
}

double Json::number() const {
  if (const auto* whole = std::get_if<std::int64_t>(&value_)) return static_cast<double>(*whole);
  return expect<double>(*this, "a number");
}

const Json* Json::find(std::string_view key) const {
  for (const auto& [name, item] : members()) {
    if (name == key) return &item;
  }
  return nullptr;
}

const Json& Json::operator[](std::string_view key) const {
  if (const auto* item = find(key)) return *item;
  throw InputError("\"{}\" is missing", key);
}

Json& Json::set(std::string_view key, Json value) {
  auto& object = std::get<Object>(value_);
  for (auto& [name, item] : object) {
    if (name != key) continue;
    item = std::move(value);
    return *this;
  }
  object.emplace_back(key, std::move(value));
  return *this;
}

}  // namespace jalad::support
