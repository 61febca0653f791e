#include "engine/served/stand_in_text.h"

#include <algorithm>
#include <array>

namespace seeit {
namespace {

struct Mark {
  std::string_view role;
  std::string_view text;
  bool thinking = false;
};

// Real templates spend about this many tokens on a message, so each mark is counted as that many.
constexpr int kTokensPerMark = 4;
constexpr TokenId kFirstMark = 300'000;
constexpr std::array<Mark, 4> kMarks = {{{"system", "⟦system⟧"},
                                         {"user", "⟦user⟧"},
                                         {"assistant", "⟦assistant⟧"},
                                         {"assistant", "⟦assistant, thinking⟧", true}}};
constexpr TokenId kFiller = kFirstMark + kMarks.size();

const Mark* mark_of(TokenId id) {
  return id >= kFirstMark && id < kFiller ? &kMarks.at(id - kFirstMark) : nullptr;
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
  return std::make_unique<ChatTemplate>([](const Json& messages, bool thinking) {
    std::string text;
    for (const Json& message : messages) {
      text += std::ranges::find(kMarks, field<std::string>(message, "role"), &Mark::role)->text;
      text += field<std::string>(message, "content");
    }
    return text.append(kMarks.at(thinking ? 3 : 2).text);
  });
}

StandInText::Messages StandInText::read_back(std::span<const TokenId> ids) const {
  Messages messages;
  for (const TokenId id : ids) {
    if (const Mark* mark = mark_of(id)) {
      messages.list.push_back({{"role", mark->role}, {"content", ""}});
      messages.thinking = mark->thinking;
    } else if (messages.list.empty()) {
      messages.raw += bytes(id);
    } else if (!is_reasoning(id) && !is_special(id)) {
      messages.list.back()["content"].get_ref<std::string&>() += bytes(id);
    }
  }
  if (!messages.list.empty() && messages.list.back()["content"].get_ref<std::string&>().empty())
    messages.list.erase(messages.list.size() - 1);
  return messages;
}

}  // namespace seeit
