#include "engine/served/stand_in_text.h"

#include <algorithm>
#include <array>

namespace seeit {
namespace {

struct Mark {
  std::string_view role;  // Empty for one that begins no message.
  std::string_view text;
  bool thinking = false;
};

// Real templates spend about this many tokens on a message, so each mark is counted as that many.
constexpr int kTokensPerMark = 4;
constexpr TokenId kFirstMark = 300'000;
// Stored prompts hold these ids, so a new mark goes at the end. One place is that of the filler.
constexpr std::array<Mark, 8> kMarks = {{{"system", "⟦system⟧"},
                                         {"user", "⟦user⟧"},
                                         {"assistant", "⟦assistant⟧"},
                                         {"assistant", "⟦assistant, thinking⟧", true},
                                         {"", "⟦filler⟧"},
                                         {"tool", "⟦tool⟧"},
                                         {"", "⟦tools⟧"},
                                         {"", "⟦fields⟧"}}};
constexpr TokenId kFiller = kFirstMark + 4;
constexpr const Mark& kToolsMark = kMarks[6];
constexpr const Mark& kFieldsMark = kMarks[7];  // A message's other fields follow it, as JSON.

const Mark* mark_of(TokenId id) {
  const bool is_mark = id >= kFirstMark && id - kFirstMark < std::ssize(kMarks) && id != kFiller;
  return is_mark ? &kMarks.at(id - kFirstMark) : nullptr;
}

}  // namespace

TokenIds StandInText::encode(std::string_view text, std::span<const ByteRange> plain) const {
  TokenIds ids;
  std::size_t done = 0;
  const auto through = [&](std::size_t end) {
    std::ranges::copy(stand_in().encode_plain(text.substr(done, end - done)), std::back_inserter(ids));
  };
  for (std::size_t at = 0; (at = text.find("⟦", at)) != std::string_view::npos; ++at) {
    const auto* mark =
        std::ranges::find_if(kMarks, [&](const Mark& m) { return text.substr(at).starts_with(m.text); });
    const auto range = std::ranges::upper_bound(plain, at, {}, &ByteRange::end);
    if (mark == kMarks.end() || (range != plain.end() && range->begin <= at)) continue;
    through(at);
    ids.insert(ids.end(), kTokensPerMark - 1, kFiller);
    ids.push_back(kFirstMark + static_cast<TokenId>(mark - kMarks.begin()));
    done = at + mark->text.size();
  }
  through(text.size());
  return ids;
}

std::string_view StandInText::bytes(TokenId id) const {
  if (const Mark* mark = mark_of(id)) return mark->text;
  return id < kFirstMark ? stand_in().bytes(id) : HeardVocabulary::bytes(id);
}

std::string StandInText::label(TokenId id) const {
  return id == kFiller ? "…" : HeardVocabulary::label(id);
}

std::vector<std::string> StandInText::special_texts(std::string_view) const {
  std::vector<std::string> texts;
  texts.reserve(kMarks.size());
  for (const Mark& mark : kMarks) texts.emplace_back(mark.text);
  return texts;
}

std::unique_ptr<ChatTemplate> StandInText::chat_template() {
  const auto write = [](const TemplateInput& input) {
    std::string text = input.tools.is_null() ? "" : std::string(kToolsMark.text) + dump_ordered(input.tools);
    for (OrderedJson message : input.messages) {
      text += std::ranges::find(kMarks, message["role"].get<std::string>(), &Mark::role)->text;
      text += message["content"].get<std::string>();
      for (const char* name : {"role", "content"}) message.erase(name);
      if (!message.empty()) text.append(kFieldsMark.text).append(dump_ordered(message));
    }
    return text.append(kMarks.at(input.thinking ? 3 : 2).text);
  };
  return std::make_unique<ChatTemplate>(write, &tagged_json_style());
}

// The tools are there only to be counted. A request takes them from its trip.
StandInText::Messages StandInText::read_back(std::span<const TokenId> ids) const {
  Messages messages;
  std::vector<std::pair<const Mark*, std::string>> stretches;
  for (const TokenId id : ids) {
    if (const Mark* mark = mark_of(id)) {
      stretches.emplace_back(mark, "");
    } else if (stretches.empty()) {
      messages.raw += bytes(id);
    } else if (!is_reasoning(id) && !is_special(id)) {
      stretches.back().second += bytes(id);
    }
  }
  for (const auto& [mark, text] : stretches) {
    messages.thinking = mark->thinking;
    if (mark == &kFieldsMark && !messages.list.empty())
      messages.list.back().update(parse_ordered_json(text, "A call"));
    const bool is_unbegun = text.empty() && &text == &stretches.back().second;
    if (!mark->role.empty() && !is_unbegun)
      messages.list.push_back({{"role", mark->role}, {"content", text}});
  }
  return messages;
}

}  // namespace seeit
