#include "book/play/macro_variables.h"

#include <cmath>

#include "support/json.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kLongestNumber = 400;
constexpr double kMostItems = 10'000;

// As JavaScript's Number(), which gives NaN for a text that is none.
double as_number(std::string_view text) {
  static const Regex number(
      R"(^(?:[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|0[xX][0-9a-fA-F]+)$)");
  text = trim(text);
  if (text.empty()) return 0;
  if (text.size() > kLongestNumber || text.find_first_of("+-.0123456789") != 0 ||
      number.matches(text).empty())
    return NAN;
  return std::strtod(std::string(text).c_str(), nullptr);
}

std::string number_text(double number) {
  constexpr double kFirstWithExponent = 1e21;
  if (number == 0) return "0";
  const bool whole = number == std::floor(number) && std::abs(number) < kFirstWithExponent;
  return whole ? fmt::format("{:.0f}", number) : fmt::format("{}", number);
}

std::string as_read(const std::string& text) {
  const double number = as_number(text);
  return trim(text).empty() || !std::isfinite(number) ? text : number_text(number);
}

std::optional<Json> as_json(const std::string* text) {
  if (text == nullptr) return Json();
  try {
    return parse_json(*text, "");
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<std::size_t> as_index(const std::string& key) {
  const double number = as_number(key);
  if (number >= 0 && number < kMostItems && number == std::floor(number))
    return static_cast<std::size_t>(number);
  return std::nullopt;
}

}  // namespace

bool means_no(std::string_view text) {
  constexpr std::size_t kLongest = 5;
  if (text.empty()) return true;
  const std::string word = trim(text).size() > kLongest ? "" : fold_case(trim(text));
  return word == "off" || word == "false" || word == "0";
}

const std::string* MacroVariables::find(const std::string& name) const {
  const Values& values = trial_ && trial_->contains(name) ? *trial_ : values_;
  const auto found = values.find(name);
  if (found == values.end()) return nullptr;
  const std::optional<std::string>& value = found->second;
  return value ? &*value : nullptr;
}

bool MacroVariables::has(const std::string& name) const {
  return find(name) != nullptr;
}

std::string MacroVariables::get(const std::string& name) const {
  return has(name) ? as_read(*find(name)) : "";
}

void MacroVariables::set(const std::string& name, std::optional<std::string> value) {
  (trial_ ? *trial_ : values_)[name] = std::move(value);
}

std::string MacroVariables::add(const std::string& name, const std::string& more) {
  std::string sum = get(name);
  if (auto list = trim(sum).starts_with('[') ? as_json(&sum) : std::nullopt) {
    list->push_back(more);
    sum = dump(*list);
  } else if (const double number = as_number(sum) + as_number(more); !std::isnan(number)) {
    sum = number_text(number);
  } else {
    sum = (sum == "0" ? "" : sum) + more;
  }
  set(name, sum);
  return sum;
}

std::string MacroVariables::get_item(const std::string& name, const std::string& key) const {
  const std::optional<Json> all = as_json(find(name));
  if (!all) return get(name);
  const auto index = as_index(key);
  const Json item = all->is_array() && index && *index < all->size() ? (*all)[*index] : member(*all, key);
  return item.is_null() ? "" : as_read(item.is_string() ? item.get<std::string>() : dump(item));
}

void MacroVariables::set_item(const std::string& name, const std::string& key, const std::string& value) {
  std::optional<Json> all = as_json(find(name));
  if (!all) return;
  if (const auto index = as_index(key); index && (all->is_null() || all->is_array())) {
    (*all)[*index] = value;
  } else if (all->is_null() || all->is_object()) {
    (*all)[key] = value;
  }
  set(name, dump(*all));
}

std::string MacroVariables::operate(const std::string& name, std::string_view operation,
                                    const std::function<std::string()>& value) {
  if (operation.empty()) return get(name);
  if (operation == "++" || operation == "--") return add(name, operation == "++" ? "1" : "-1");
  if (operation.starts_with("||") || operation.starts_with("??")) {
    if (operation[0] == '|' ? !means_no(get(name)) : has(name)) return get(name);
    std::string other = value();
    if (operation.ends_with('=')) set(name, other);
    return other;
  }
  const std::string before = get(name);
  const std::string other = value();
  const double left = as_number(before);
  const double right = as_number(other);
  if (operation == "=") set(name, other);
  if (operation == "+=") add(name, other);
  if (operation == "-=" && !std::isnan(right)) add(name, number_text(-right));
  const std::map<std::string_view, bool> comparisons = {{"==", before == other}, {"!=", before != other},
                                                        {"<", left < right},     {"<=", left <= right},
                                                        {">", left > right},     {">=", left >= right}};
  return comparisons.contains(operation) ? fmt::format("{}", comparisons.at(operation)) : "";
}

}  // namespace seeit
