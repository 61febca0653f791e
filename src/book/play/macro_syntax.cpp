#include "book/play/macro_syntax.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::string_view kBlank = " \t\r\n";
constexpr std::size_t kMostPadding = 64;
// Longer ones come first, since the first that fits is taken.
constexpr std::array<std::string_view, 15> kOperations = {
    "++", "--", "?\?=", "??", "||=", "||", "-=", "==", "!=", ">=", ">", "<=", "<", "+=", "="};

std::string_view after_any(std::string_view text, std::string_view skipped) {
  return text.substr(std::min(text.size(), text.substr(0, kMostPadding).find_first_not_of(skipped)));
}

std::size_t name_length(std::string_view text) {
  const auto in_a_name = [](char c) {
    return c > 0 && (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-');
  };
  if (text.empty() || !in_a_name(text[0]) || std::isalpha(static_cast<unsigned char>(text[0])) == 0) return 0;
  return std::ranges::find_if_not(text, in_a_name) - text.begin();
}

// A variable's name cannot end in a hyphen, so that {{.n--}} counts down.
std::size_t variable_length(std::string_view text) {
  if (!text.starts_with('.') && !text.starts_with('$')) return 0;
  const std::size_t length = name_length(text.substr(1));
  return length == 0 ? 0 : text.find_last_not_of('-', length) + 1;
}

// Reads what follows "{{" up to the arguments, and leaves those in `rest`.
std::optional<MacroTag> read_head(std::string_view& rest) {
  MacroTag tag;
  for (rest = after_any(rest, kBlank);
       !rest.starts_with("//") && rest.substr(0, 1).find_first_of("!?~#/>") == 0;) {
    tag.closes = tag.closes || rest[0] == '/';
    tag.keeps_spaces = tag.keeps_spaces || rest[0] == '#';
    rest = after_any(rest.substr(1), kBlank);
  }
  const bool comment = rest.starts_with("//");
  tag.name = rest.substr(0, comment ? 2 : std::max(name_length(rest), variable_length(rest)));
  if (tag.name.empty()) return std::nullopt;
  rest.remove_prefix(tag.name.size());
  if (comment) {
    tag.closes = tag.closes || after_any(rest, kBlank).starts_with('/');
  } else if (tag.is_variable()) {
    rest = after_any(rest, kBlank);
    for (const std::string_view each : kOperations) {
      if (tag.operation.empty() && rest.starts_with(each)) tag.operation = each;
    }
    rest.remove_prefix(tag.operation.size());
    const bool takes_value = !tag.operation.empty() && tag.operation != "++" && tag.operation != "--";
    if (!takes_value && !after_any(rest, kBlank).starts_with("}}")) return std::nullopt;
  } else if (!rest.starts_with("}}") && rest.substr(0, 1).find_first_of(" \t\r\n:|") != 0) {
    return std::nullopt;
  }
  return tag;
}

struct OpenTag {
  MacroTag tag;
  std::size_t begin;
  std::size_t arguments_begin;
  std::size_t tags_before;
  std::vector<std::size_t> separators;  // Where "::" stands outside any inner tag.

  MacroTag close(std::string_view text, std::size_t end) && {
    tag.whole = text.substr(begin, end + 2 - begin);
    std::string_view all = trim(text.substr(arguments_begin, end - arguments_begin));
    if (tag.is_variable()) {
      tag.arguments = {all};
    } else if (all.starts_with("::")) {
      separators.push_back(end);
      for (std::size_t index = 1; index < separators.size(); ++index) {
        const std::size_t from = separators[index - 1] + 2;
        tag.arguments.push_back(trim(text.substr(from, separators[index] - from)));
      }
    } else {
      if (all.starts_with(':')) all = trim(all.substr(1));
      if (!all.empty()) tag.arguments = {all};
    }
    return std::move(tag);
  }
};

}  // namespace

std::vector<MacroTag> outermost_tags(std::string_view text) {
  std::vector<MacroTag> tags;
  std::vector<OpenTag> open;
  for (std::size_t at = 0;
       (at = text.find_first_of(open.empty() ? "{" : "{}:", at)) != std::string_view::npos;) {
    const std::string_view pair = text.substr(at, 2);
    std::string_view rest = text.substr(at + pair.size());
    if (const auto head = pair == "{{" ? read_head(rest) : std::nullopt) {
      open.push_back({*head, at, text.size() - rest.size(), tags.size()});
      at = open.back().arguments_begin;
    } else if (pair == "}}") {
      tags.resize(open.back().tags_before);
      tags.push_back(std::move(open.back()).close(text, at));
      open.pop_back();
      at += 2;
    } else if (pair == "::") {
      open.back().separators.push_back(std::exchange(at, at + 2));
    } else {
      ++at;
    }
  }
  return tags;
}

bool names_a_variable(std::string_view text) {
  return !text.empty() && variable_length(text) == text.size();
}

std::string without_indent(std::string_view block) {
  const std::size_t first = block.find_first_not_of(kBlank);
  if (first == std::string_view::npos) return "";
  const std::size_t indent = first - (block.find_last_of("\r\n", first) + 1);
  std::string result;
  for (std::size_t begin = 0, end = 0; begin < block.size(); begin = end) {
    end = std::min(block.find('\n', begin), block.size() - 1) + 1;
    const std::string_view line = block.substr(begin, end - begin);
    result += line.substr(std::min({indent, line.find_first_not_of(" \t"), line.size()}));
  }
  return std::string(trim(result));
}

}  // namespace seeit
