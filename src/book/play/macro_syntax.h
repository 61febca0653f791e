#pragma once

#include <optional>
#include <string_view>
#include <vector>

// The syntax of SillyTavern's macros: {{name}}, {{name argument}}, {{name::one::two}} and {{.variable += 1}}.
namespace seeit {

// A tag is one pair of double braces. Its views point into the text that it was found in.
struct MacroTag {
  std::string_view whole;
  std::string_view name;                    // A variable's name starts with "." or "$".
  std::string_view operation;               // What is done to a variable, such as "+=".
  std::vector<std::string_view> arguments;  // They may hold more macros.
  bool closes = false;                      // As {{/if}} does.
  bool keeps_spaces = false;                // As {{#if}} does.

  bool is_variable() const { return name.starts_with('.') || name.starts_with('$'); }
};

// Lists the tags that lie in no other tag, in one pass. Braces that open or close nothing are plain text.
std::vector<MacroTag> outermost_tags(std::string_view text);

// Tells whether a text is a variable's name with its "." or "$", and nothing else.
bool names_a_variable(std::string_view text);

// Takes off the spaces at a block's ends, and the indent of its first line from every line.
std::string without_indent(std::string_view block);

}  // namespace seeit
