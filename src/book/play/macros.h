#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/play/macro_syntax.h"
#include "book/play/macro_variables.h"

namespace seeit {

// Fills in {{char}}, {{if}} and the rest as SillyTavern does. A macro that is not known stays as typed.
class Macros {
 public:
  // `turn` seeds the random macros, so that the same chat always gives the same book.
  Macros(std::string character, std::string user, std::uint64_t turn = 0);

  static bool may_be_in(std::string_view text) { return text.find_first_of("{<") != std::string_view::npos; }

  std::uint64_t turn() const { return turn_; }
  void set_turn(std::uint64_t turn) { turn_ = turn; }
  MacroVariables& variables() { return variables_; }

  // Names are in lower case. This text is given as it is.
  void set_text(const std::string& name, std::string text) { texts_[name] = std::move(text); }
  // A field of the card has its own macros filled in at each use, until it is settled.
  void set_field(const std::string& name, std::string_view text) { fields_[name] = text; }
  void settle(const std::string& field);
  std::string text_named(const std::string& name);
  // The chat's messages, told in order, give {{lastMessage}} and its kin.
  void note_message(bool from_user, std::string_view text);

  // `original` is what {{original}} stands for here.
  std::string expand(std::string_view text, std::string_view original = {});
  // As expand(), for a text that may not be sent, so that it sets no variable.
  std::string preview(std::string_view text);

 private:
  struct Use;

  std::string fill_in_whole(std::string_view text, std::uint64_t place);
  std::string fill_in(std::string_view text, std::uint64_t place);
  std::string run(const Use& use);
  std::string choose_branch(const Use& use, std::string_view condition, std::string_view block);
  void charge(std::size_t bytes);

  std::map<std::string, std::string> texts_;
  std::map<std::string, std::string> fields_;
  MacroVariables variables_;
  std::uint64_t turn_;
  int messages_ = 0;
  int depth_ = 0;
  bool in_a_field_ = false;
  std::size_t handled_ = 0;
};

std::vector<std::string> unknown_macros(std::string_view text);

// Gives a random-looking number from 0 up to 1 that depends only on `text` and `turn`.
double roll_for(std::string_view text, std::uint64_t turn);

}  // namespace seeit
