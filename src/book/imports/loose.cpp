#include "book/imports/loose.h"

#include <algorithm>
#include <cmath>

#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxPhrases = 200;
constexpr std::size_t kMaxPhraseBytes = 2000;

void add_once(std::vector<std::string>& phrases, std::string phrase) {
  if (phrase.size() > kMaxPhraseBytes) phrase = fmt::format("{}…", whole_characters(phrase, kMaxPhraseBytes));
  if (phrases.size() == kMaxPhrases) phrases.emplace_back("And more");
  if (phrases.size() < kMaxPhrases && std::ranges::count(phrases, phrase) == 0)
    phrases.push_back(std::move(phrase));
}

bool holds_nothing(const Json& value) {
  return value.empty() || (value.is_string() && value.get_ref<const std::string&>().empty());
}

std::optional<std::string> text_in(const Json& value) {
  if (value.is_number()) return dump(value);
  if (!value.is_string()) return std::nullopt;
  std::string text;
  char before = 0;
  for (const char byte : value.get_ref<const std::string&>()) {
    if (byte != '\n' || before != '\r') text += byte == '\r' ? '\n' : byte;
    before = byte;
  }
  return text;
}

// Reads a number or a flag that was written as text.
Json unquoted(const Json& value) {
  constexpr std::size_t kLongest = 40;
  if (!value.is_string() || value.get_ref<const std::string&>().size() > kLongest)
    return value.is_primitive() ? value : Json();
  std::string text = fold_case(trim(value.get_ref<const std::string&>()));
  if (text.starts_with('.')) text.insert(0, "0");
  return Json::parse(text, nullptr, false);
}

}  // namespace

void Report::use(std::string what) {
  add_once(used, std::move(what));
}

void Report::leave(std::string what) {
  add_once(unused, std::move(what));
}

Json to_json(const Report& report) {
  return {{"used", report.used}, {"unused", report.unused}};
}

Json parse_foreign_json(std::string_view text, std::string_view source) {
  require_utf8(text, source);
  // Finds half of a surrogate pair. Whole pairs and escaped backslashes match only to be stepped over.
  static const Regex half(R"((?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\ud[89a-f][0-9a-f]{2})");
  std::string mended;
  half.split(text, [&](std::string_view piece, bool matched) {
    mended += matched && piece.size() == std::string_view("\\ud800").size() ? "\\ufffd" : piece;
  });
  return parse_json(mended, source);
}

const Json& Loose::raw(Names names) {
  static const Json null;
  asked_.insert(names.begin(), names.end());
  for (const std::string_view name : names) {
    found_ = name;
    if (const Json& value = member(object_, name); !holds_nothing(value)) return value;
  }
  return null;
}

void Loose::misfit(const char* wanted) {
  report_.leave(fmt::format("\"{}\": {} is not {}", found_, excerpt(member(object_, found_)), wanted));
}

std::string Loose::text(Names names) {
  const Json& value = raw(names);
  const std::optional<std::string> text = text_in(value);
  if (!text && !value.is_null()) misfit("text");
  return text.value_or("");
}

std::optional<double> Loose::number(Names names) {
  const Json& value = raw(names);
  if (const Json plain = unquoted(value); plain.is_number()) return plain.get<double>();
  if (!value.is_null()) misfit("a number");
  return std::nullopt;
}

std::optional<int> Loose::whole(Names names) {
  const std::optional<double> value = number(names);
  return value ? std::optional(static_cast<int>(std::round(std::clamp(*value, -1e9, 1e9)))) : std::nullopt;
}

std::optional<bool> Loose::flag(Names names) {
  const Json& value = raw(names);
  const Json plain = unquoted(value);
  if (plain.is_boolean()) return plain.get<bool>();
  if (plain.is_number()) return plain != 0;
  if (!value.is_null()) misfit("true or false");
  return std::nullopt;
}

std::vector<std::string> Loose::texts(Names names) {
  const Json& value = raw(names);
  std::vector<std::string> list;
  for (const Json& item : value) {  // A value that is no list counts as a list of one.
    if (holds_nothing(item)) continue;
    if (std::optional<std::string> text = text_in(item)) {
      list.push_back(std::move(*text));
    } else {
      misfit("a list of texts");
    }
  }
  return list;
}

std::vector<std::string> Loose::unread() const {
  std::vector<std::string> names;
  if (!object_.is_object()) return names;
  for (const auto& item : object_.items()) {
    if (!asked_.contains(item.key()) && !holds_nothing(item.value())) names.push_back(item.key());
  }
  return names;
}

}  // namespace seeit
