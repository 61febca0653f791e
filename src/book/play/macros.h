#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace seeit {

// Fills in {{char}}, {{user}} and the like, whatever their case. One that is not known stays as typed.
class Macros {
 public:
  // `turn` stands in for chance, so that the same chat always gives the same book.
  Macros(std::string character, std::string user, std::uint64_t turn = 0);

  Macros& at_turn(std::uint64_t turn) {
    turn_ = turn;
    return *this;
  }
  // For {{description}}, {{personality}}, {{scenario}} and {{persona}}. Its own macros are filled in now.
  void define(const std::string& name, std::string_view text);
  // `original` is what {{original}} stands for here.
  std::string expand(std::string_view text, std::string_view original = {}) const;

 private:
  std::map<std::string, std::string> values_;
  std::uint64_t turn_;
  mutable std::size_t written_ = 0;
};

std::vector<std::string> unknown_macros(std::string_view text);

// A number from 0 up to 1 that depends only on these two.
double roll_for(std::string_view text, std::uint64_t turn);

}  // namespace seeit
