#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/error.h"

namespace seeit {

using Json = nlohmann::json;

// It keeps an object's keys in order, which matters to a schema. Finding a key is slow, so it is for small
// texts.
using OrderedJson = nlohmann::ordered_json;

constexpr int kMaxJsonDepth = 64;
constexpr std::size_t kMaxOrderedJsonBytes = 256 << 10;

// `source` names the text in error messages.
Json parse_json(std::string_view text, std::string_view source);
Json read_json_file(const std::filesystem::path& path);
std::string dump(const Json& value);

OrderedJson parse_ordered_json(std::string_view text, std::string_view source);
std::string dump_ordered(const OrderedJson& value);

// The length of the JSON value that `text` begins with, or of all the text if that value is cut off.
std::size_t json_value_length(std::string_view text);
// The text of one member of a valid JSON object, exactly as it was written. It is empty if there is none.
std::string_view member_as_written(std::string_view object, std::string_view name);

// The start of a value, for an error message.
std::string excerpt(const Json& value);

// The named member, or null if `object` lacks it or is no object.
const Json& member(const Json& object, std::string_view name);

// The named member, which must be a list.
const Json& list_field(const Json& object, std::string_view name);

// A whole number from `min` to `max`, or nothing if it is absent.
std::optional<int> field_between(const Json& object, std::string_view name, int min, int max);

// A misspelt field would otherwise be ignored, and give a wrong result silently. Null counts as empty.
void require_fields(const Json& object, std::string_view what, const std::vector<std::string_view>& known);

// Converts without rounding or wrapping, or throws an Error that names `what`.
template <class T>
T checked(const Json& value, std::string_view what) {
  if constexpr (std::is_same_v<T, bool>) {
    if (!value.is_boolean()) throw Error("{} must be true or false, not {}.", what, excerpt(value));
  } else if constexpr (std::is_integral_v<T>) {
    const bool fits = value.is_number_unsigned()
                          ? std::in_range<T>(value.get<std::uint64_t>())
                          : value.is_number_integer() && std::in_range<T>(value.get<std::int64_t>());
    if (!fits) {
      throw Error("{} must be a whole number{}, not {}.", what, value.is_number_integer() ? " in range" : "",
                  excerpt(value));
    }
  } else if constexpr (std::is_floating_point_v<T>) {
    if (!value.is_number()) throw Error("{} must be a number, not {}.", what, excerpt(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (!value.is_string()) throw Error("{} must be text, not {}.", what, excerpt(value));
  } else {
    if (!value.is_array()) throw Error("{} must be a list, not {}.", what, excerpt(value));
    const std::string each = fmt::format("Each of {}", what);
    for (const Json& item : value) checked<typename T::value_type>(item, each);
  }
  return value.get<T>();
}

// A member that is absent or null gives nothing.
template <class T>
std::optional<T> optional_field(const Json& object, std::string_view name) {
  const Json& value = member(object, name);
  if (value.is_null()) return std::nullopt;
  return checked<T>(value, fmt::format("\"{}\"", name));
}

template <class T>
T field(const Json& object, std::string_view name, T fallback) {
  return optional_field<T>(object, name).value_or(std::move(fallback));
}

template <class T>
T field(const Json& object, std::string_view name) {
  std::optional<T> value = optional_field<T>(object, name);
  if (!value) throw Error("\"{}\" is missing.", name);
  return *std::move(value);
}

// These two turn an enum into its name, and a name into its enum. `names` are in the enum's order.
template <class Names, class Enum>
const char* name_in(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

template <class Enum, class Names>
Enum named_field(const Json& object, std::string_view name, const Names& names) {
  const auto text = field<std::string>(object, name);
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (text == names.at(index)) return static_cast<Enum>(index);
  }
  throw Error("\"{}\" cannot be {}.", name, excerpt(text));
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

// Hands the file's JSON to `read`, and puts the file's name in front of whatever that refuses.
template <class Read>
auto read_json_file(const std::filesystem::path& path, Read read) {
  const Json json = read_json_file(path);
  try {
    return read(json);
  } catch (const Error& refusal) {
    throw Error("{}: {}", path.string(), refusal.what());
  }
}

}  // namespace seeit
