#include "api/refusal.h"

#include "support/embedded.h"

namespace seeit {
namespace {

// What stands in a sentence's holes, "{0}" and so on, if the message is that sentence.
std::optional<std::vector<std::string>> values_in(std::string_view message, std::string_view sentence) {
  const auto take_words = [&sentence] {
    const std::string_view words = sentence.substr(0, sentence.find('{'));
    sentence.remove_prefix(words.size());
    return words;
  };
  const std::string_view start = take_words();
  if (!message.starts_with(start)) return std::nullopt;
  message.remove_prefix(start.size());
  std::vector<std::string> values;
  while (!sentence.empty()) {
    sentence.remove_prefix(sentence.find('}') + 1);
    const std::string_view words = take_words();
    const std::size_t end = sentence.empty() ? message.rfind(words) : message.find(words);
    if (end == std::string_view::npos) return std::nullopt;
    values.emplace_back(message.substr(0, end));
    message.remove_prefix(end + words.size());
  }
  return message.empty() ? std::optional(values) : std::nullopt;
}

// The site fetches the list when it is first wanted. A refusal must still get through if that fails.
const Json* sentences() {
  try {
    static const Json list = parse_json(embedded_file("sentences.json").value_or(""), "The sentences");
    return &list;
  } catch (const std::exception&) {
    return nullptr;
  }
}

}  // namespace

Json refusal_json(std::string_view message) {
  Json json = {{"error", message}};
  const Json* list = sentences();
  if (list == nullptr) return json;
  std::size_t longest = 0;
  for (const auto& [code, entry] : list->items()) {
    const auto& sentence = entry.get_ref<const std::string&>();
    if (sentence.size() <= longest) continue;
    if (const auto values = values_in(message, sentence)) {
      json.update({{"code", code}, {"values", *values}});
      longest = sentence.size();
    }
  }
  return json;
}

}  // namespace seeit
