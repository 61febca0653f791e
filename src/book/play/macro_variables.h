#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace seeit {

// To SillyTavern, "", "off", "false" and "0" all mean no.
bool means_no(std::string_view text);

// The variables of macros. A name starts with "." if it is the chat's, and with "$" if it is global. As in
// JavaScript, a text that looks like a number is one.
class MacroVariables {
 public:
  bool has(const std::string& name) const;
  std::string get(const std::string& name) const;
  void set(const std::string& name, std::optional<std::string> value);
  // Numbers add up, a JSON list grows by an item, and anything else is joined. Gives the new value.
  std::string add(const std::string& name, const std::string& more);

  // A variable may hold a JSON list or object.
  std::string get_item(const std::string& name, const std::string& key) const;
  void set_item(const std::string& name, const std::string& key, const std::string& value);

  // Does one of the operations in {{.name OPERATION value}}. `value` is worked out only if it is needed.
  std::string operate(const std::string& name, std::string_view operation,
                      const std::function<std::string()>& value);

  // What is set between these two calls is undone.
  void begin_trial() { trial_.emplace(); }
  void end_trial() { trial_.reset(); }

 private:
  using Values = std::map<std::string, std::optional<std::string>>;

  const std::string* find(const std::string& name) const;

  Values values_;
  std::optional<Values> trial_;
};

}  // namespace seeit
