#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seeit {

// Fills in {{char}}, {{user}} and the like, whatever their case. One that is not known stays as typed.
class Macros {
 public:
  // `turn` seeds the random macros, so that the same chat always gives the same book.
  Macros(std::string character, std::string user, std::uint64_t turn = 0);

  void set_turn(std::uint64_t turn) { turn_ = turn; }
  // Defines a macro such as {{description}} or {{persona}}. Macros within `text` are filled in at once.
  void define(const std::string& name, std::string_view text);
  // The chat's messages, told in order, give {{lastMessage}} and its kin.
  void note_message(bool from_user, std::string_view text);
  // `original` is what {{original}} stands for here.
  std::string expand(std::string_view text, std::string_view original = {});
  // As expand(), for a text that may not be sent, so that it sets no variable.
  std::string preview(std::string_view text) const;

 private:
  using Variables = std::map<std::string, std::string>;

  // Variables are read from `changed` first, and written only there.
  std::string fill_in(std::string_view text, std::string_view original, Variables& changed) const;

  std::map<std::string, std::string> values_;
  Variables variables_;
  std::uint64_t turn_;
  mutable std::size_t written_ = 0;
};

std::vector<std::string> unknown_macros(std::string_view text);

// Gives a random-looking number from 0 up to 1 that depends only on `text` and `turn`.
double roll_for(std::string_view text, std::uint64_t turn);

}  // namespace seeit
