#include "book/play/macros.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <optional>

#include "sampling/funnel.h"
#include "support/json.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxWrittenBytes = std::size_t{64} << 20;
constexpr int kMaxDice = 100;
constexpr std::array kNames = {"char",     "user",    "original",    "description",     "personality",
                               "scenario", "persona", "lastmessage", "lastusermessage", "lastcharmessage"};

// A macro may hold others, one level deep.
const Regex& macro_pattern() {
  static const Regex pattern(
      R"((?i)(?:(?<!\n)\n++)?\{\{trim\}\}\n*+|\{\{(?:[^{}]++|\{\{[^{}]*+\}\})*+\}\}|<(?:bot|char|user)>)");
  return pattern;
}

struct Macro {
  explicit Macro(std::string_view text) {
    text = trim(text);
    const std::size_t marks = text.starts_with('<') ? 1 : 2;
    const std::string_view inside = trim(text.substr(marks, text.size() - 2 * marks));
    const std::size_t end =
        inside.starts_with("//") ? 2 : std::min(inside.find_first_of(": "), inside.size());
    name = fold_case(inside.substr(0, end));
    if (name == "bot") name = "char";
    if (name == "chardescription" || name == "charpersonality" || name == "charscenario") name.erase(0, 4);
    argument = inside.substr(end);
  }

  std::string name;
  std::string_view argument;  // Includes the separator that follows the name.
};

// A macro such as {{setvar::name::value}} or {{getglobalvar::name}}.
struct VariableMacro {
  std::string verb;
  std::string variable;
  std::string_view value;
};

std::optional<VariableMacro> as_variable(const Macro& macro) {
  static const Regex verbs("^(?:set|add|inc|dec|get)(?:global)?var$");
  if (macro.argument.empty() || verbs.matches(macro.name).empty()) return std::nullopt;
  const bool by_colons = macro.argument.starts_with("::");
  const std::string_view rest = macro.argument.substr(by_colons ? 2 : 1);
  const std::string_view mark = by_colons ? "::" : " ";
  const std::size_t end = std::min(rest.find(mark), rest.size());
  // The end of the macro's name keeps a global variable apart from a local one of the same name.
  return VariableMacro{macro.name.substr(0, 3),
                       fmt::format("{} {}", macro.name.substr(3), trim(rest.substr(0, end))),
                       trim(rest.substr(std::min(end + mark.size(), rest.size())))};
}

// Numbers add up, and anything else is joined.
void add_to(std::string& sum, const std::string& more) {
  constexpr std::size_t kLongestNumber = 40;
  const auto number = [](const std::string& text) {
    return text.empty() ? Json(0) : text.size() > kLongestNumber ? Json() : Json::parse(text, nullptr, false);
  };
  const Json a = number(sum);
  const Json b = number(more);
  if (a.is_number() && b.is_number()) {
    sum = fmt::format("{}", a.get<double>() + b.get<double>());
  } else {
    sum += more;
  }
}

std::string one_of(std::string_view argument, double roll) {
  static const Regex colons("::");
  static const Regex commas(R"((?<!\\),)");
  const bool by_colons = argument.starts_with("::");
  std::vector<std::string_view> options;
  (by_colons ? colons : commas)
      .split(argument.substr(1 + (by_colons ? 1 : 0)), [&](std::string_view option, bool is_mark) {
        if (!is_mark) options.push_back(trim(option));
      });
  return options.empty()
             ? ""
             : std::string(options[static_cast<std::size_t>(roll * static_cast<double>(options.size()))]);
}

// The formula looks like "20", "d20" or "2d6+1".
std::optional<std::string> throw_dice(std::string_view formula, std::uint64_t turn) {
  static const Regex dice(R"(^(?:[0-9]{0,3}d)?[0-9]{1,6}(?:[+-][0-9]{1,6})?$)");
  if (dice.matches(formula).empty()) return std::nullopt;
  const std::size_t d = formula.find('d');
  const int count =
      d == std::string_view::npos || d == 0 ? 1 : std::min(kMaxDice, std::stoi(std::string(formula)));
  const int sides = std::stoi(std::string(formula.substr(d + 1)));
  const std::size_t sign = formula.find_first_of("+-");
  int sum = sign == std::string_view::npos ? 0 : std::stoi(std::string(formula.substr(sign)));
  for (int die = 0; die < count; ++die)
    sum += 1 + static_cast<int>(roll_for(formula, turn * kMaxDice + die) * sides);
  return std::to_string(sum);
}

std::optional<std::string> clock_value(const std::string& name) {
  static const std::map<std::string, std::string> formats = {{"time", "{:%H:%M}"},
                                                             {"isotime", "{:%H:%M}"},
                                                             {"date", "{:%d %B %Y}"},
                                                             {"isodate", "{:%F}"},
                                                             {"weekday", "{:%A}"}};
  if (!formats.contains(name)) return std::nullopt;
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return fmt::format(fmt::runtime(formats.at(name)), local);
}

// Works out a macro that stands for no text of the card or the user, such as a roll of the dice.
std::optional<std::string> worked_out(const Macro& macro, std::size_t place, std::uint64_t turn) {
  const auto& [name, argument] = macro;
  if (name == "newline") return "\n";
  if (name == "trim" || name == "noop" || name == "//" || name == "comment" || name == "hidden_key")
    return "";
  if (argument.empty()) return clock_value(name);
  if (name == "random") return one_of(argument, roll_for(argument, place + (turn << 32)));
  if (name == "pick") return one_of(argument, roll_for(argument, place));
  if (name == "roll")
    return throw_dice(trim(argument.substr(argument.starts_with("::") ? 2 : 1)), place + (turn << 32));
  return std::nullopt;
}

}  // namespace

double roll_for(std::string_view text, std::uint64_t turn) {
  std::uint64_t hash = 0;
  for (const char byte : text) hash = hash * 131 + static_cast<unsigned char>(byte);
  return rolls_for(hash, turn).dice;
}

Macros::Macros(std::string character, std::string user, std::uint64_t turn) : turn_(turn) {
  for (const char* name : kNames) values_[name];
  values_["char"] = std::move(character);
  values_["user"] = std::move(user);
}

void Macros::define(const std::string& name, std::string_view text) {
  values_.at(name) = expand(text);
}

void Macros::note_message(bool from_user, std::string_view text) {
  values_["lastmessage"] = values_[from_user ? "lastusermessage" : "lastcharmessage"] = text;
}

std::string Macros::expand(std::string_view text, std::string_view original) {
  return fill_in(text, original, variables_);
}

std::string Macros::preview(std::string_view text) const {
  Variables changed;
  return fill_in(text, {}, changed);
}

std::string Macros::fill_in(std::string_view text, std::string_view original, Variables& changed) const {
  const auto use = [&](const VariableMacro& macro) -> std::string {
    const std::string& verb = macro.verb;
    const std::string value = verb == "inc"   ? "1"
                              : verb == "dec" ? "-1"
                                              : fill_in(macro.value, original, changed);
    const auto [held, is_new] = changed.try_emplace(macro.variable);
    if (is_new && verb != "set" && variables_.contains(macro.variable)) {
      held->second = variables_.at(macro.variable);
      written_ += held->second.size();
    }
    if (verb == "set") held->second = value;
    if (verb != "set" && verb != "get") add_to(held->second, value);
    return verb == "set" || verb == "add" ? "" : held->second;
  };
  require_utf8(text, "A text of the book");
  std::string result;
  macro_pattern().split(text, [&](std::string_view piece, bool matched) {
    const std::size_t before = result.size();
    if (!matched) {
      result += piece;
    } else if (const Macro macro(piece); macro.argument.empty() && values_.contains(macro.name)) {
      result += macro.name == "original" ? original : values_.at(macro.name);
    } else if (const auto variable = as_variable(macro)) {
      result += use(*variable);
    } else {
      const auto value = worked_out(macro, piece.data() - text.data(), turn_);
      result += value ? fill_in(*value, original, changed) : piece;
    }
    written_ += result.size() - before;
    if (written_ > kMaxWrittenBytes)
      throw Error("With its macros filled in, the book's text passes the limit of {} MiB.",
                  kMaxWrittenBytes >> 20);
  });
  return result;
}

std::vector<std::string> unknown_macros(std::string_view text) {
  std::vector<std::string> found;
  for (const std::string_view piece : macro_pattern().matches(text)) {
    const Macro macro(piece);
    const bool known = (macro.argument.empty() && std::ranges::count(kNames, macro.name) > 0) ||
                       as_variable(macro) || worked_out(macro, 0, 0);
    if (!known) found.push_back(fmt::format("{{{{{}}}}}", whole_characters(macro.name, 60)));
  }
  return found;
}

}  // namespace seeit
