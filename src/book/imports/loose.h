#pragma once

#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"

namespace seeit {

// Lists what an import took from a file and what it left out, as phrases for the user, without repeats.
struct Report {
  std::vector<std::string> used;
  std::vector<std::string> unused;

  void use(std::string what);
  void leave(std::string what);
};

Json to_json(const Report& report);

// Parses JSON as JavaScript writes it, which may hold half of an emoji. An error says if the text is cut off.
Json parse_foreign_json(std::string_view text, std::string_view source);

// Reads an object that another program wrote, and so may bend its format: a number as text, a null, one word
// in place of a list. What cannot be read is reported, and counts as absent. Of several names, the first that
// holds something wins.
class Loose {
 public:
  using Names = std::initializer_list<std::string_view>;

  Loose(const Json& object, Report& report) : object_(object), report_(report) {}

  const Json& raw(Names names);
  // Every kind of line end becomes "\n".
  std::string text(Names names);
  std::optional<double> number(Names names);
  std::optional<int> whole(Names names);
  std::optional<bool> flag(Names names);
  // Empty texts are left out.
  std::vector<std::string> texts(Names names);

  // This does not count as asking for the field.
  bool holds_text(std::string_view name) const { return member(object_, name).is_string(); }

  // Names the fields that hold something and were never asked for.
  std::vector<std::string> unread() const;

 private:
  void misfit(const char* wanted);

  const Json& object_;
  Report& report_;
  std::set<std::string, std::less<>> asked_;
  std::string_view found_;  // The name of the field that raw() gave last.
};

}  // namespace seeit
