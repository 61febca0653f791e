#include "cli/dial_flags.h"

#include <cmath>
#include <cstdlib>

#include "support/files.h"
#include "text/unicode.h"

namespace seeit::cli {
namespace {

template <class T>
bool holds(const DialDefinition& dial) {
  return std::holds_alternative<T Dials::*>(dial.member);
}

std::string_view first_flag(const DialDefinition& dial) {
  return dial.flags.substr(0, dial.flags.find(','));
}

double parse_number(const std::string& text, std::string_view flag) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(number))
    throw Error("{} takes a number, not {}.", flag, excerpt(text));
  return number;
}

std::vector<std::string> split_list(const std::string& text) {
  constexpr const char* kSeparators = ",; \t\r\n[]";
  std::vector<std::string> items;
  for (std::size_t end = 0, start = 0;
       (start = text.find_first_not_of(kSeparators, end)) != std::string::npos;) {
    end = text.find_first_of(kSeparators, start);
    items.push_back(text.substr(start, end - start));
  }
  return items;
}

// Shells make a real line break hard to type, so \n, \t and \\ stand for themselves, as in llama.cpp.
std::string unescape(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t escape =
        text[i] == '\\' && i + 1 < text.size() ? std::string_view("nt\\").find(text[i + 1]) : text.npos;
    result += escape == text.npos ? text[i] : "\n\t\\"[escape];
    if (escape != text.npos) ++i;
  }
  return result;
}

// llama.cpp's form: 15043+1.5 or 15043-2.
void add_bias(const std::string& text, std::string_view flag, Json& biases) {
  const std::size_t sign = text.find_first_of("+-", 1);
  if (sign == std::string::npos) throw Error("{} takes ID+AMOUNT or ID-AMOUNT, not {}.", flag, excerpt(text));
  if (text.substr(sign) == "-inf") throw Error("To ban a token, use --ban {}.", text.substr(0, sign));
  const std::string id = text.substr(0, sign);
  biases[id] = field(biases, id, 0.0) + parse_number(text.substr(sign), flag);
}

std::string read_format_file(const std::string& path, std::string_view flag) {
  std::string text = read_text_file(path);
  require_utf8(text, path);
  if (trim(text).empty()) throw Error("{} takes a file with a format, and {} is empty.", flag, path);
  return text;
}

}  // namespace

bool names_a_file(const DialDefinition& dial) {
  return dial.name == "schema" || dial.name == "grammar";
}

bool is_list(const DialDefinition& dial) {
  return holds<std::vector<std::string>>(dial) || holds<TokenIds>(dial) ||
         holds<std::map<TokenId, double>>(dial);
}

TokenIds parse_ids(const std::string& text, std::string_view flag) {
  TokenIds ids;
  for (const std::string& item : split_list(text)) {
    const double number = parse_number(item, flag);
    if (number != std::floor(number) || number < 0 || number > INT32_MAX)
      throw Error("{} takes token ids, not {}.", flag, item);
    ids.push_back(static_cast<TokenId>(number));
  }
  return ids;
}

Json flag_value(const DialDefinition& dial, std::span<const std::string> values) {
  const std::string_view flag = first_flag(dial);
  if (names_a_file(dial)) return read_format_file(values.back(), flag);
  if (holds<std::string>(dial)) return values.back();
  if (!is_list(dial)) return parse_number(values.back(), flag);

  Json list = holds<std::map<TokenId, double>>(dial) ? Json::object() : Json::array();
  for (const std::string& value : values) {
    if (list.is_object()) {
      add_bias(value, flag, list);
    } else if (holds<TokenIds>(dial)) {
      for (const TokenId id : parse_ids(value, flag)) list.push_back(id);
    } else if (dial.name == "samplers") {
      for (const std::string& stage : split_list(value)) list.push_back(stage);
    } else if (dial.name == "banned_patterns") {
      list.push_back(value);  // Its backslashes are its own.
    } else if (dial.name != "dry_sequence_breakers" || value != "none") {
      list.push_back(unescape(value));
    }
  }
  return list;
}

}  // namespace seeit::cli
