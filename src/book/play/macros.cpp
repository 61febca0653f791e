#include "book/play/macros.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "book/play/macro_table.h"
#include "sampling/funnel.h"
#include "support/json.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxHandledBytes = std::size_t{64} << 20;
constexpr int kMaxMacroDepth = 64;
constexpr std::size_t kUnpaired = SIZE_MAX;

std::string lower_name(const MacroTag& tag) {
  return boost::to_lower_copy(std::string(tag.name));
}

// Pairs each tag that opens a block, such as {{if x}}, with the index of the tag that closes it.
std::vector<std::size_t> find_blocks(const std::vector<MacroTag>& tags) {
  std::vector<std::size_t> closers(tags.size(), kUnpaired);
  std::map<std::string, std::vector<std::size_t>> open;
  for (std::size_t index = 0; index < tags.size(); ++index) {
    const MacroTag& tag = tags[index];
    const MacroDefinition* macro = find_macro(tag.name);
    if (macro == nullptr || macro->most == MacroDefinition::kList) continue;
    std::vector<std::size_t>& waiting = open[lower_name(tag)];
    if (!tag.closes && macro->takes(tag.arguments.size() + 1)) waiting.push_back(index);
    if (!tag.closes || waiting.empty()) continue;
    closers[waiting.back()] = index;
    waiting.pop_back();
  }
  return closers;
}

std::string_view between(const char* begin, const char* end) {
  return {begin, static_cast<std::size_t>(end - begin)};
}

const char* start_of(std::string_view text) {
  return text.data();
}

const char* end_of(std::string_view text) {
  return text.data() + text.size();
}

// Gives what comes before a block's own {{else}}, and what comes after it.
std::pair<std::string_view, std::string_view> split_at_else(std::string_view block) {
  int depth = 0;
  for (const MacroTag& tag : outermost_tags(block)) {
    if (tag.name == "if") depth += tag.closes ? -1 : tag.arguments.size() == 1 ? 1 : 0;
    if (tag.name == "else" && depth == 0)
      return {between(start_of(block), start_of(tag.whole)), between(end_of(tag.whole), end_of(block))};
  }
  return {block, {}};
}

std::string in_todays_spelling(std::string_view text) {
  static const Regex older(R"((?i)<(?:user|bot|char|group|charifnotgroup)>|\{\{time_UTC[+-][0-9]+\}\})");
  std::string result;
  older.split(text, [&](std::string_view piece, bool is_older) {
    if (!is_older) {
      result += piece;
    } else if (piece.starts_with('<')) {
      result += fmt::format("{{{{{}}}}}", piece.substr(1, piece.size() - 2));
    } else {
      result += fmt::format("{{{{time::{}", piece.substr(piece.find('_') + 1));
    }
  });
  return result;
}

// Does what {{trim}} asks, and drops a stray {{else}} and the backslash that keeps a brace plain.
std::string tidied(std::string_view text) {
  static const Regex mark(fmt::format(R"((?i)\\(?=[{{}}])|\{{\{{trim\}}\}}(?:\r?\n)*+|{})", kElseMark));
  std::string result;
  mark.split(text, [&](std::string_view piece, bool is_mark) {
    if (!is_mark) result += piece;
    while (is_mark && piece.starts_with('{') && result.ends_with('\n'))
      result.resize(result.size() - (result.ends_with("\r\n") ? 2 : 1));
  });
  return result;
}

void add_unknown(std::string_view text, int depth, std::vector<std::string>& found) {
  for (const MacroTag& tag : outermost_tags(text)) {
    if (!tag.is_variable() && !tag.closes && find_macro(tag.name) == nullptr)
      found.push_back(fmt::format("{{{{{}}}}}", whole_characters(lower_name(tag), 60)));
    if (tag.name == "//" || depth == kMaxMacroDepth) continue;
    for (const std::string_view argument : tag.arguments) add_unknown(argument, depth + 1, found);
  }
}

}  // namespace

// A tag in its text, with the block that it opens, if it opens one.
struct Macros::Use {
  const MacroTag& tag;
  std::optional<std::string_view> block;
  std::uint64_t place;

  std::uint64_t place_of(std::string_view part) const { return place + (part.data() - tag.whole.data()); }
  std::string laid_out(const std::string& text) const {
    return tag.keeps_spaces ? text : without_indent(text);
  }
};

double roll_for(std::string_view text, std::uint64_t turn) {
  std::uint64_t hash = 0;
  for (const char byte : text) hash = hash * 131 + static_cast<unsigned char>(byte);
  return rolls_for(hash, turn).dice;
}

Macros::Macros(std::string character, std::string user, std::uint64_t turn)
    : texts_{{"char", std::move(character)}, {"user", std::move(user)}}, turn_(turn) {}

void Macros::settle(const std::string& field) {
  texts_[field] = text_named(field);
}

std::string Macros::text_named(const std::string& name) {
  // As in SillyTavern, one field of the card cannot quote another.
  if (in_a_field_ && fields_.contains(name)) return "";
  if (name == "original") return std::exchange(texts_[name], "");
  if (texts_.contains(name) || !fields_.contains(name)) return texts_[name];
  require_utf8(fields_[name], "A text of the book");
  in_a_field_ = true;
  std::string text = fill_in_whole(trim(fields_[name]), 0);
  in_a_field_ = false;
  return text;
}

void Macros::note_message(bool from_user, std::string_view text) {
  texts_["lastmessage"] = texts_[from_user ? "lastusermessage" : "lastcharmessage"] = text;
  texts_["lastmessageid"] = std::to_string(messages_);
  texts_["allchatrange"] = fmt::format("0-{}", messages_++);
}

std::string Macros::expand(std::string_view text, std::string_view original) {
  require_utf8(text, "A text of the book");
  texts_["original"] = original;
  return fill_in_whole(text, 0);
}

std::string Macros::preview(std::string_view text) {
  variables_.begin_trial();
  std::string result = expand(text);
  variables_.end_trial();
  return result;
}

void Macros::charge(std::size_t bytes) {
  handled_ += bytes;
  if (handled_ > kMaxHandledBytes)
    throw Error("With its macros filled in, the book's text passes the limit of {} MiB.",
                kMaxHandledBytes >> 20);
}

std::string Macros::fill_in_whole(std::string_view text, std::uint64_t place) {
  if (text.find_first_of("{}<") == std::string_view::npos) return std::string(text);
  return tidied(fill_in(in_todays_spelling(text), place));
}

std::string Macros::fill_in(std::string_view text, std::uint64_t place) {
  if (++depth_ > kMaxMacroDepth)
    throw Error("A text has macros within macros more than {} deep.", kMaxMacroDepth);
  charge(text.size());
  const std::vector<MacroTag> tags = outermost_tags(text);
  const std::vector<std::size_t> closers = find_blocks(tags);
  std::string result;
  const char* done = text.data();
  for (std::size_t index = 0; index < tags.size(); ++index) {
    const MacroTag& tag = tags[index];
    if (tag.closes && !tag.is_variable()) continue;
    Use use{tag, {}, place + (tag.whole.data() - text.data())};
    if (closers[index] != kUnpaired) {
      index = closers[index];
      use.block = between(end_of(tag.whole), start_of(tags[index].whole));
    }
    const std::string value = run(use);
    charge(value.size());
    result.append(between(done, start_of(tag.whole))).append(value);
    done = end_of(tags[index].whole);
  }
  --depth_;
  return result.append(between(done, end_of(text)));
}

std::string Macros::run(const Use& use) {
  const MacroTag& tag = use.tag;
  const auto filled = [&](std::string_view part) { return fill_in(part, use.place_of(part)); };
  if (tag.is_variable()) {
    const std::string name(tag.name);
    charge(variables_.get(name).size());
    return variables_.operate(name, tag.operation,
                              [&] { return std::string(trim(filled(tag.arguments[0]))); });
  }
  const std::string name = lower_name(tag);
  if (name == "if") {
    if (tag.arguments.size() + (use.block ? 1 : 0) != 2) return std::string(tag.whole);
    return choose_branch(use, tag.arguments[0], use.block.value_or(tag.arguments.back()));
  }
  std::vector<std::string> arguments;
  std::string as_typed;
  const char* done = tag.whole.data();
  for (const std::string_view argument : tag.arguments) {
    arguments.push_back(filled(argument));
    if (argument.empty()) continue;
    as_typed.append(between(done, start_of(argument))).append(arguments.back());
    done = end_of(argument);
  }
  as_typed.append(between(done, end_of(tag.whole)));
  if (use.block) arguments.push_back(use.laid_out(filled(*use.block)));
  const MacroDefinition* macro = find_macro(name);
  if (macro == nullptr || !macro->takes(arguments.size())) return as_typed;
  if (name == "trim") return use.block ? arguments[0] : std::string(kTrimMark);
  // Adding to a variable reads all that it holds.
  if (arguments.size() > 1)
    charge(variables_.get("." + arguments[0]).size() + variables_.get("$" + arguments[0]).size());
  return macro->run({*this, arguments, use.place}).value_or(as_typed);
}

// Only the branch that is chosen has its macros run.
std::string Macros::choose_branch(const Use& use, std::string_view condition, std::string_view block) {
  const bool turned_round = condition.starts_with('!');
  if (turned_round) condition = trim(condition.substr(1));
  std::string value = fill_in_whole(condition, use.place + 1);
  // A condition may name a variable or a macro without its braces.
  const MacroDefinition* named = find_macro(trim(value));
  if (names_a_variable(value) || (named != nullptr && named->takes(0)))
    value = fill_in_whole("{{" + value + "}}", use.place + 1);
  const auto [if_so, if_not] = split_at_else(block);
  const std::string_view chosen = means_no(value) == turned_round ? if_so : if_not;
  return chosen.empty() ? "" : use.laid_out(fill_in_whole(chosen, use.place_of(chosen)));
}

std::vector<std::string> unknown_macros(std::string_view text) {
  std::vector<std::string> found;
  add_unknown(in_todays_spelling(text), 0, found);
  return found;
}

}  // namespace seeit
