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
  for (const Insert& insert : answer.setup->inserts) units.push_back({insert.role, trim(insert.text)});
  return units;
}

// A client may put a name before a message, or cut its last sentence off.
bool quotes(const Unit& unit, std::string_view text) {
  constexpr std::size_t kStartBytes = 60;
  text = trim(text);
  const std::string_view start = trim(text.substr(0, std::min(text.find('\n'), kStartBytes)));
  return !start.empty() && unit.text.find(start) != std::string_view::npos;
}

// Where the request last quotes an answer. Two answers may begin alike, so its question must fit too.
std::optional<std::size_t> last_quoted(const std::vector<Unit>& units, const Answer& answer) {
  const std::string said = answer.said();
  for (std::size_t index = units.size(); index-- > 0;) {
    const Unit& unit = units[index];
    const bool follows_a_question = index > 0 && units[index - 1].role == "user";
    if (unit.role != "user" && unit.role != "system" && quotes(unit, said) &&
        (!follows_a_question || quotes(units[index - 1], answer.question.text)))
      return index;
  }
  return std::nullopt;
}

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
  ClientTrail trail;
  std::optional<AnswerId> last_request;
  std::optional<std::size_t> parent_at;
  for (const auto& [id, answer] :
       open.get().answers | std::views::reverse | std::views::take(kAnswersLookedAt)) {
    if (!answer.is_from_client() || answer.aside) continue;
    last_request = last_request.value_or(id);
    if (const auto at = answer.ending ? last_quoted(units, answer) : std::nullopt; at > parent_at)
      std::tie(trail.parent, parent_at) = std::pair(id, at);
  }
  if (last_request) trail.fell_out = fallen_out(units_of(open.whole(*last_request)), units);

  const std::vector<const Answer*> path = open.get().path_to(trail.parent);
  const auto newest_gone = std::find_if(path.rbegin(), path.rend(),
                                        [&](const Answer* answer) { return !last_quoted(units, *answer); });
  trail.exchanges_gone = static_cast<int>(path.rend() - newest_gone);
  return trail;
}

}  // namespace seeit
