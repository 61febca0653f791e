#include "book/play/macro_table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <map>

#include "book/play/macro_clock.h"
#include "support/json.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

using Table = std::map<std::string, MacroDefinition, std::less<>>;
using Result = std::optional<std::string>;

constexpr int kMaxDice = 100;
constexpr int kMostRepeats = 10'000;
constexpr std::size_t kLongestMacroName = 40;

void define(Table& table, std::initializer_list<std::string> names, const MacroDefinition& definition) {
  for (const std::string& name : names) table[name] = definition;
}

std::optional<int> count_in(const MacroCall& call, int usual) {
  static const Regex digits("^[0-9]{1,9}$");
  if (call.arguments.empty()) return usual;
  if (digits.matches(trim(call.arguments[0])).empty()) return std::nullopt;
  return std::stoi(call.arguments[0]);
}

MacroDefinition constant(std::string_view text, std::size_t arguments = 0) {
  return {arguments, arguments, [text](const MacroCall&) { return std::string(text); }};
}

MacroDefinition repeated(char character) {
  return {0, 1, [character](const MacroCall& call) -> Result {
            const auto count = count_in(call, 1);
            return count && *count <= kMostRepeats ? Result(std::string(*count, character)) : std::nullopt;
          }};
}

Result reversed(const MacroCall& call) {
  const std::string_view text = call.arguments[0];
  std::string result(text);
  for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
    length = std::max<std::size_t>(1, character_length(text.substr(at)));
    text.copy(&result[text.size() - at - length], length, at);
  }
  return result;
}

void add_layout(Table& table) {
  define(table, {"space"}, repeated(' '));
  define(table, {"newline"}, repeated('\n'));
  define(table, {"noop"}, constant(""));
  define(table, {"//", "comment", "hidden_key"}, constant("", 1));
  define(table, {"else"}, constant(kElseMark));
  define(table, {"reverse"}, {1, 1, reversed});
  // Macros runs these itself, since they need more than their arguments.
  define(table, {"if"}, {2, 2});
  define(table, {"trim"}, {0, 1});
}

// A single argument holds all the options, between "::" or commas.
std::string one_of(const MacroCall& call, std::uint64_t seed) {
  static const Regex colons("::");
  static const Regex commas(R"((?<!\\),)");
  std::vector<std::string> options(call.arguments.begin(), call.arguments.end());
  if (options.size() == 1) {
    const std::string& all = call.arguments[0];
    const bool by_colons = all.find("::") != std::string::npos;
    options = {""};
    (by_colons ? colons : commas).split(all, [&](std::string_view option, bool is_mark) {
      if (is_mark) return void(options.emplace_back());
      for (const char c : trim(option)) {
        if (c == ',' && !by_colons) options.back().pop_back();  // The backslash before it.
        options.back() += c;
      }
    });
  }
  if (options.empty()) return "";
  const double roll = roll_for(fmt::format("{}", fmt::join(options, ",")), seed);
  return options[static_cast<std::size_t>(roll * static_cast<double>(options.size()))];
}

std::uint64_t seed_of_this_turn(const MacroCall& call) {
  return call.place + (call.macros.turn() << 32);
}

// The formula looks like "20", "d20" or "2d6+1". Any other gives no text.
Result throw_dice(const MacroCall& call) {
  static const Regex dice(
      R"(^(?:[1-9][0-9]{0,5}|(?:[1-9][0-9]{0,2})?[dD][1-9][0-9]{0,5}(?:[+-][0-9]{1,6})?)$)");
  const std::string& formula = call.arguments[0];
  if (dice.matches(formula).empty()) return "";
  const std::size_t d = formula.find_first_of("dD");
  const int count = d == std::string::npos || d == 0 ? 1 : std::stoi(formula);
  if (count > kMaxDice) return std::nullopt;
  const int sides = std::stoi(formula.substr(d + 1));
  const std::size_t sign = formula.find_first_of("+-");
  int sum = sign == std::string::npos ? 0 : std::stoi(formula.substr(sign));
  for (int die = 0; die < count; ++die)
    sum += 1 + static_cast<int>(roll_for(formula, seed_of_this_turn(call) * kMaxDice + die) * sides);
  return std::to_string(sum);
}

void add_chance(Table& table) {
  constexpr std::size_t kList = MacroDefinition::kList;
  define(table, {"random"},
         {0, kList, [](const MacroCall& call) { return one_of(call, seed_of_this_turn(call)); }});
  define(table, {"pick"}, {0, kList, [](const MacroCall& call) { return one_of(call, call.place); }});
  define(table, {"roll"}, {1, 1, throw_dice});
}

void add_clock(Table& table) {
  const auto clock = [](std::string_view format) -> MacroDefinition {
    return {0, 0, [format](const MacroCall&) { return time_now_as(format); }};
  };
  define(table, {"date"}, clock("LL"));
  define(table, {"weekday"}, clock("dddd"));
  define(table, {"isotime"}, clock("HH:mm"));
  define(table, {"isodate"}, clock("YYYY-MM-DD"));
  define(table, {"datetimeformat"},
         {1, 1, [](const MacroCall& call) { return time_now_as(call.arguments[0]); }});
  define(table, {"time"}, {0, 1, [](const MacroCall& call) {
                             static const Regex zone("^UTC[+-][0-9]{1,2}$");
                             if (call.arguments.empty() || zone.matches(call.arguments[0]).empty())
                               return time_now_as("LT");
                             return time_now_as("LT", std::stoi(call.arguments[0].substr(3)));
                           }});
}

void add_texts(Table& table) {
  const auto text = [&](std::initializer_list<std::string> names) {
    define(table, names,
           {0, 0, [name = *names.begin()](const MacroCall& call) { return call.macros.text_named(name); }});
  };
  text({"char", "bot", "group", "groupnotmuted", "charifnotgroup"});
  text({"user", "notchar"});
  text({"description", "chardescription"});
  text({"personality", "charpersonality"});
  text({"scenario", "charscenario"});
  text({"creatornotes", "charcreatornotes"});
  text({"charversion", "version", "char_version"});
  for (const char* name : {"persona", "original", "charprompt", "charinstruction", "chardepthprompt",
                           "mesexamples", "mesexamplesraw", "lastmessage", "lastusermessage",
                           "lastcharmessage", "lastmessageid", "allchatrange", "lastgenerationtype"})
    text({name});
  define(table, {"greeting", "charfirstmessage"},
         {0, 1, [](const MacroCall& call) -> Result {
            const auto index = count_in(call, 0);
            if (!index) return std::nullopt;
            return call.macros.text_named(fmt::format("greeting{}", *index));
          }});
  define(table, {"ismobile"}, constant("false"));
  define(table, {"hasextension"}, constant("false", 1));
}

// `kind` is "var" or "globalvar", and `mark` is the sign that starts such a variable's name.
void add_variables(Table& table, const std::string& kind, char mark) {
  using Values = std::span<const std::string>;
  using Use = std::string (*)(MacroVariables&, const std::string&, Values);
  const auto add = [&](std::initializer_list<std::string> names, std::size_t values, Use use) {
    define(table, names, {1 + values, 1 + values, [mark, use](const MacroCall& call) -> Result {
                            if (call.arguments[0].empty()) return std::nullopt;
                            return use(call.macros.variables(), mark + call.arguments[0],
                                       call.arguments.subspan(1));
                          }});
  };
  add({"get" + kind}, 0, [](auto& all, auto& name, Values) { return all.get(name); });
  add({"inc" + kind}, 0, [](auto& all, auto& name, Values) { return all.add(name, "1"); });
  add({"dec" + kind}, 0, [](auto& all, auto& name, Values) { return all.add(name, "-1"); });
  add({"has" + kind, kind + "exists"}, 0,
      [](auto& all, auto& name, Values) { return fmt::format("{}", all.has(name)); });
  add({"get" + kind + "key", "get" + kind + "index"}, 1,
      [](auto& all, auto& name, Values values) { return all.get_item(name, values[0]); });
  add({"set" + kind}, 1,
      [](auto& all, auto& name, Values values) { return all.set(name, values[0]), std::string(); });
  add({"add" + kind}, 1,
      [](auto& all, auto& name, Values values) { return all.add(name, values[0]), std::string(); });
  add({"delete" + kind, "flush" + kind}, 0,
      [](auto& all, auto& name, Values) { return all.set(name, std::nullopt), std::string(); });
  add({"set" + kind + "key", "set" + kind + "index"}, 2, [](auto& all, auto& name, Values values) {
    return all.set_item(name, values[0], values[1]), std::string();
  });
}

Table all_macros() {
  Table table;
  add_layout(table);
  add_chance(table);
  add_clock(table);
  add_texts(table);
  add_variables(table, "var", '.');
  add_variables(table, "globalvar", '$');
  return table;
}

}  // namespace

const MacroDefinition* find_macro(std::string_view name) {
  static const Table table = all_macros();
  if (name.size() > kLongestMacroName) return nullptr;
  const auto found = table.find(boost::to_lower_copy(std::string(name)));
  return found == table.end() ? nullptr : &found->second;
}

}  // namespace seeit
