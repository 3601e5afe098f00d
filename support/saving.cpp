#include "support/saving.h"

#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <sstream>

#include "support/format_1.h"

namespace jalad::support {
namespace {

using boost::archive::text_iarchive;
using boost::archive::text_oarchive;

/// The first number of an archive. In format 1 it is 0.
constexpr int named_format = 2;
/// Several times the levels of the deepest behavior.
constexpr int deepest_record = 1000;

/// Before each value. The order is that of Json::Value, and is part of the format.
enum Tag { null_tag, boolean_tag, integer_tag, number_tag, string_tag, list_tag, members_tag };

void put(text_oarchive& archive, const Json& value) {
  const int tag = static_cast<int>(value.value().index());
  archive << tag;
  if (tag == boolean_tag) archive << std::get<bool>(value.value());
  if (tag == integer_tag) archive << std::get<std::int64_t>(value.value());
  if (tag == number_tag) archive << std::get<double>(value.value());
  if (tag == string_tag) archive << value.string();
  if (tag != list_tag && tag != members_tag) return;
  const std::size_t count = tag == list_tag ? value.array().size() : value.members().size();
  archive << count;
  for (std::size_t i = 0; i < count; ++i) {
    if (tag == members_tag) archive << value.members()[i].first;
    put(archive, tag == list_tag ? value.array()[i] : value.members()[i].second);
  }
}

Json take_value(text_iarchive& archive, int depth) {
  if (depth > deepest_record) throw InputError("it is nested too deeply");
  switch (take<int>(archive)) {
    case null_tag: return {};
    case boolean_tag: return take<int>(archive) != 0;
    case integer_tag: return take<std::int64_t>(archive);
    case number_tag: return take<double>(archive);
    case string_tag: return take<std::string>(archive);
    case list_tag: {
      Json::Array items;
      for (auto left = take<std::size_t>(archive); left > 0; --left)
        items.push_back(take_value(archive, depth + 1));
      return items;
    }
    case members_tag: {
      Json::Object members;
      for (auto left = take<std::size_t>(archive); left > 0; --left) {
        auto name = take<std::string>(archive);
        members.emplace_back(std::move(name), take_value(archive, depth + 1));
      }
      return members;
    }
    default: throw InputError("it has a value of an unknown kind");
  }
}

}  // namespace

std::string to_archive(const Json& record) {
  std::ostringstream text;
  {
    text_oarchive archive(text);
    archive << named_format;
    put(archive, record);
  }
  return std::move(text).str();
}

void from_archive(const std::string& text, std::string_view format_1_type,
                  const std::function<void(const Json&)>& load) {
  try {
    std::istringstream stream(text);
    text_iarchive archive(stream);
    const int format = take<int>(archive);
    if (format > named_format) throw InputError("it needs a newer Jalad");
    load(format == named_format ? take_value(archive, 0) : read_format_1(text, format_1_type));
  } catch (const std::exception& error) {
    throw InputError("it cannot be loaded: {}", error.what());
  }
}

}  // namespace jalad::support
