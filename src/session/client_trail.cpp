#include "session/client_trail.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr int kAnswersLookedAt = 50;
constexpr std::size_t kShownTexts = 20;
constexpr std::size_t kShownBytes = 200;

struct Unit {
  std::string_view role;
  std::string_view text;
};

// A chat's messages, or a raw prompt's lines.
std::vector<Unit> units_of(const Answer& answer) {
  std::vector<Unit> units;
  static const Regex line(R"(\S.*)");
  if (answer.question.raw) {
    for (const std::string_view text : line.matches(answer.question.text))
      units.push_back({"line", trim(text)});
  }
  for (const Insert& insert : answer.setup->inserts)
    units.push_back({insert.role, insert.calls.empty() ? trim(insert.text) : insert.calls[0].id});
  return units;
}

// Clients differ in the spaces and line breaks that they keep.
std::string squeezed(std::string_view text) {
  static const Regex spaces(R"(\s+)");
  std::string result;
  spaces.split(trim(text), [&](std::string_view piece, bool matched) { result += matched ? " " : piece; });
  return result;
}

// Finds a text from `from` on, but not inside a longer word. Gives the place after it.
std::optional<std::size_t> end_of(std::string_view part, std::string_view whole, std::size_t from = 0) {
  const auto joins = [&](std::size_t at) {
    return at > 0 && at < whole.size() && std::isalnum(static_cast<unsigned char>(whole[at - 1])) != 0 &&
           std::isalnum(static_cast<unsigned char>(whole[at])) != 0;
  };
  for (std::size_t at = from; (at = whole.find(part, at)) != std::string_view::npos; ++at) {
    if ((at == from || !joins(at)) && !joins(at + part.size())) return at + part.size();
  }
  return std::nullopt;
}

// An earlier exchange, as a request that goes on from it must hold it.
struct Exchange {
  explicit Exchange(const Answer& earlier) : answer(squeezed(earlier.said())) {
    // A client may cut an unfinished last sentence off.
    static const Regex finished(R"(^[\s\S]*[.!?。！？])");
    if (const auto sentences = finished.matches(answer); !sentences.empty())
      answer.resize(sentences[0].size());
    if (earlier.ending && !earlier.ending->calls.empty()) answer = earlier.ending->calls[0].id;
    if (!earlier.question.raw) {
      question = {squeezed(earlier.question.text)};
      return;
    }
    // A raw prompt holds the whole chat, whose start may since have been trimmed. Its last line only names
    // the speaker, in a way that may differ for earlier turns, so the two lines before that stand for the
    // question.
    static const Regex line(R"(\S.*)");
    std::vector<std::string_view> lines = line.matches(earlier.question.text);
    if (lines.size() > 1) lines.pop_back();
    for (const std::string_view text : std::span(lines).last(std::min<std::size_t>(lines.size(), 2)))
      question.push_back(squeezed(text));
  }

  std::vector<std::string> question;
  std::string answer;
};

// Finds the exchanges that a request quotes.
class Quotes {
 public:
  explicit Quotes(const std::vector<Unit>& units) {
    for (const Unit& unit : units) {
      if (unit.role == "line") {
        prompt_.append(squeezed(unit.text)).append(" ");
      } else {
        messages_.emplace_back(unit.role, squeezed(unit.text));
      }
    }
  }

  // The later its place in the request, the larger the number. Unset unless question and answer are both
  // there.
  std::optional<std::size_t> place_of(const Answer& earlier) const {
    const Exchange exchange(earlier);
    if (exchange.answer.empty()) return std::nullopt;
    return prompt_.empty() ? among_messages(exchange) : in_prompt(exchange);
  }

 private:
  std::optional<std::size_t> among_messages(const Exchange& exchange) const {
    std::optional<std::size_t> place;
    bool was_asked = false;
    for (std::size_t index = 0; index < messages_.size(); ++index) {
      const auto& [role, text] = messages_[index];
      const auto holds = [&](const std::string& part) { return end_of(part, text).has_value(); };
      if (role == "assistant" && was_asked && says(text, exchange.answer)) place = index;
      const bool asks = std::ranges::all_of(exchange.question, holds);
      was_asked = role == "user" ? asks : was_asked || asks;
    }
    return place;
  }

  // A client may put a name before a message.
  static bool says(std::string_view message, std::string_view answer) {
    const std::optional<std::size_t> end = end_of(answer, message);
    return end && (*end == answer.size() || message.substr(0, *end - answer.size()).ends_with(": "));
  }

  std::optional<std::size_t> in_prompt(const Exchange& exchange) const {
    std::size_t asked = 0;
    for (const std::string& line : exchange.question) {
      const std::size_t at = prompt_.find(line);
      if (at == std::string::npos) return std::nullopt;
      // An author's note moves down the prompt, so only one of the lines need come before the answer.
      asked = asked == 0 ? at + line.size() : std::min(asked, at + line.size());
    }
    std::optional<std::size_t> last;
    while (const auto end = end_of(exchange.answer, prompt_, last.value_or(asked))) last = end;
    return last;
  }

  std::vector<std::pair<std::string_view, std::string>> messages_;
  std::string prompt_;
};

// What differs after the last shared unit was swiped or edited, and did not fall out.
FellOut fallen_out(const std::vector<Unit>& before, const std::vector<Unit>& now) {
  std::multimap<std::string_view, std::size_t> places;
  for (std::size_t place = 0; place < now.size(); ++place) places.emplace(now[place].text, place);
  std::vector<Unit> gone;
  std::size_t limit = now.size();
  for (const Unit& unit : before | std::views::reverse) {
    // The chat keeps its order, whereas a system message may move with its depth.
    auto [first, last] = places.equal_range(unit.text);
    while (unit.role != "system" && last != first && std::prev(last)->second >= limit) --last;
    if (last != first && unit.role != "system") limit = std::prev(last)->second;
    if (last == first && limit < now.size()) gone.push_back(unit);
    if (last != first)
      places.erase(std::prev(last), unit.role == "system" ? last : places.upper_bound(unit.text));
  }
  FellOut fell_out{.count = static_cast<int>(gone.size())};
  for (const Unit& unit : gone | std::views::reverse | std::views::take(kShownTexts))
    fell_out.first_texts.push_back(
        {std::string(unit.role), std::string(whole_characters(unit.text, kShownBytes))});
  return fell_out;
}

}  // namespace

ClientTrail trail_of(const Answer& request, OpenConversation& open) {
  const std::vector<Unit> units = units_of(request);
  const Quotes quotes(units);
  ClientTrail trail;
  std::optional<AnswerId> last_request;
  std::optional<std::size_t> parent_at;
  for (const auto& [id, answer] :
       open.get().answers | std::views::reverse | std::views::take(kAnswersLookedAt)) {
    if (!answer.is_from_client() || answer.aside) continue;
    last_request = last_request.value_or(id);
    if (const auto at = answer.ending ? quotes.place_of(answer) : std::nullopt; at > parent_at)
      std::tie(trail.parent, parent_at) = std::pair(id, at);
  }
  if (last_request) trail.fell_out = fallen_out(units_of(open.whole(*last_request)), units);

  const std::vector<const Answer*> path = open.get().path_to(trail.parent);
  const auto newest_gone = std::find_if(path.rbegin(), path.rend(),
                                        [&](const Answer* answer) { return !quotes.place_of(*answer); });
  trail.exchanges_gone = static_cast<int>(path.rend() - newest_gone);
  return trail;
}

}  // namespace seeit
