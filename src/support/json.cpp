#include "support/json.h"

#include <algorithm>

#include "support/files.h"
#include "support/machine.h"

namespace seeit {
namespace {

constexpr std::uint64_t kAlwaysAffordable = 64 << 20;

// These are measured before parsing, because the parser's own hook for the depth takes quadratic time on long
// lists of objects.
struct Shape {
  int depth = 0;
  std::uint64_t tree_bytes = 0;  // This is an estimate. Parsed, "{}," takes thirty times its length.
};

Shape shape_of(std::string_view text) {
  Shape shape{.tree_bytes = text.size()};
  std::int64_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size() && shape.depth <= kMaxJsonDepth; ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
      shape.tree_bytes += 24;
    } else if (in_string) {
      if (c == '\\') ++i;
    } else if (c == '[' || c == '{') {
      shape.depth = static_cast<int>(std::max<std::int64_t>(shape.depth, ++depth));
      shape.tree_bytes += 64;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if (c == ',') {
      shape.tree_bytes += 48;
    }
  }
  return shape;
}

}  // namespace

Json parse_json(std::string_view text, std::string_view source) {
  const Shape shape = shape_of(text);
  if (shape.depth > kMaxJsonDepth) throw Error("{} nests deeper than {} levels.", source, kMaxJsonDepth);
  if (shape.tree_bytes > kAlwaysAffordable && shape.tree_bytes > available_memory()) {
    throw Error("{} holds too many values: reading it needs about {} of memory, and {} is free.", source,
                format_bytes(shape.tree_bytes), format_bytes(available_memory()));
  }
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& failure) {
    if (text.empty()) throw Error("{} is not valid JSON: it is empty.", source);
    if (failure.byte > text.size())
      throw Error("{} is not valid JSON: it is cut off before its end.", source);
    if (text.starts_with('<')) {
      throw Error("{} is not valid JSON: it is a web page. To move a conversation, export it as JSON.",
                  source);
    }
    const std::string_view before = text.substr(0, failure.byte - 1);
    throw Error("{} is not valid JSON in UTF-8: the first mistake is at line {}, column {}.", source,
                std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'));
  } catch (const Json::out_of_range&) {
    throw Error("{} is not valid JSON: it holds a number that is too large.", source);
  }
}

Json read_json_file(const fs::path& path) {
  return parse_json(read_text_file(path), path.string());
}

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

OrderedJson parse_ordered_json(std::string_view text, std::string_view source) {
  if (text.size() > kMaxOrderedJsonBytes)
    throw Error("{} is larger than the limit of {} KiB.", source, kMaxOrderedJsonBytes >> 10);
  parse_json(text, source);
  return OrderedJson::parse(text);
}

std::string dump_ordered(const OrderedJson& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::size_t json_value_length(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (in_string && c != '"') {
      at += c == '\\' ? 1 : 0;
    } else if (c == '"') {
      in_string = !in_string;
      if (!in_string && depth == 0) return at + 1;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}' || c == ',') {
      if (depth == 0) return at;
      if (c != ',' && --depth == 0) return at + 1;
    }
  }
  return text.size();
}

std::string_view member_as_written(std::string_view object, std::string_view name) {
  const auto take = [&](std::string_view skipped) {
    object.remove_prefix(std::min(object.find_first_not_of(skipped), object.size()));
    const std::string_view value = object.substr(0, json_value_length(object));
    object.remove_prefix(value.size());
    return value;
  };
  object.remove_prefix(std::min(object.find('{'), object.size()));
  std::string_view found;
  for (std::string_view key; !(key = take("{, \t\r\n")).empty();) {
    const std::string_view value = take(": \t\r\n");
    if (Json::parse(key, nullptr, false) == Json(name)) found = value;
  }
  return found;
}

std::string excerpt(const Json& value) {
  constexpr std::size_t kLength = 60;
  const std::string text = dump(value);
  return text.size() <= kLength ? text : text.substr(0, kLength) + "…";
}

const Json& member(const Json& object, std::string_view name) {
  static const Json null;
  const auto found = object.find(name);
  return found == object.end() ? null : *found;
}

const Json& list_field(const Json& object, std::string_view name) {
  const Json& list = member(object, name);
  if (!list.is_array()) throw Error("\"{}\" must be a list, not {}.", name, excerpt(list));
  return list;
}

std::optional<int> field_between(const Json& object, std::string_view name, int min, int max) {
  const auto value = optional_field<int>(object, name);
  if (value && (*value < min || *value > max))
    throw Error("{} must be from {} to {}, not {}.", name, min, max, *value);
  return value;
}

void require_fields(const Json& object, std::string_view what, const std::vector<std::string_view>& known) {
  if (!object.is_object() && !object.is_null())
    throw Error("{} must be a JSON object, not {}.", what, excerpt(object));
  for (const auto& item : object.items()) {
    if (std::ranges::count(known, item.key()) == 0) throw Error("{} takes no {}.", what, excerpt(item.key()));
  }
}

}  // namespace seeit
