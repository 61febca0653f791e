#include "text/stand_ins.h"

#include <charconv>

namespace seeit {
namespace {

// Unicode sets these two aside for a program's internal use.
constexpr std::string_view kOpen = "\uFDD0";
constexpr std::string_view kClose = "\uFDD1";

}  // namespace

StandIns::StandIns(std::string_view all, const Vocabulary& tokenizer)
    : special_(tokenizer.special_texts(all)) {
  watch(kOpen);
  for (const std::string& text : special_) watch(text);
}

std::string StandIns::hide(std::string_view text) {
  std::string result;
  const std::size_t end = text.find_last_not_of(" \t\r\n") + 1;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = at < end ? suspect_length(text.substr(at, end - at)) : 0;
    if (length == 0) {
      result += text[at++];
      continue;
    }
    result += fmt::format("{}{}{}", kOpen, hidden_.size(), kClose);
    hidden_.emplace_back(text.substr(at, length));
    at += length;
  }
  return result;
}

OrderedJson StandIns::hide_in(const OrderedJson& value) {
  if (value.is_string()) return hide(value.get_ref<const std::string&>());
  if (!value.is_structured()) return value;
  OrderedJson hidden(value.type());
  for (const auto& item : value.items())
    (value.is_array() ? hidden.emplace_back() : hidden[hide(item.key())]) = hide_in(item.value());
  return hidden;
}

std::string StandIns::restore(std::string_view rendered, std::vector<ByteRange>& ranges) const {
  std::string text;
  for (std::size_t open = 0; (open = rendered.find(kOpen)) != std::string_view::npos;) {
    text += rendered.substr(0, open);
    rendered.remove_prefix(open + kOpen.size());
    std::size_t number = hidden_.size();
    const char* digits_end = std::from_chars(rendered.data(), rendered.data() + rendered.size(), number).ptr;
    rendered.remove_prefix(static_cast<std::size_t>(digits_end - rendered.data()));
    if (number >= hidden_.size() || !rendered.starts_with(kClose))
      throw Error("The chat template cut through a special token's name in a message. Take the name out.");
    rendered.remove_prefix(kClose.size());
    ranges.push_back({text.size(), text.size() + hidden_[number].size()});
    text += hidden_[number];
  }
  return text.append(rendered);
}

// The start of a token at the very end of a message counts too: what follows might complete it.
std::size_t StandIns::suspect_length(std::string_view rest) const {
  for (const std::string_view token : watched_[static_cast<unsigned char>(rest[0])]) {
    if (rest.starts_with(token) || token.starts_with(rest)) return std::min(token.size(), rest.size());
  }
  return 0;
}

}  // namespace seeit
