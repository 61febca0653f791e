#include "room/broadcast.h"

#include <ranges>

#include "room/public_json.h"

namespace seeit {
namespace {

// A phone that joins late reads all that the log holds.
constexpr std::size_t kLongestPath = 50;
constexpr std::size_t kMostAnswers = 100;
constexpr std::size_t kNewestKept = 25;

}  // namespace

void Broadcast::show(AnswerId id, const SessionWatcher::Reader& read) {
  const bool was_known = answers_.contains(id);
  std::vector<AnswerId> path;
  std::vector<AnswerId> added;
  bool was_kept = false;
  try {
    for (std::optional<AnswerId> at = id; at && path.size() < kLongestPath; at = answers_.at(*at).parent) {
      if (!answers_.contains(*at)) {
        add(read(*at));
        added.push_back(*at);
      } else if (answers_.at(*at).aside && !read(*at).aside) {
        answers_.at(*at).aside.reset();
        was_kept = true;
      }
      path.push_back(*at);
    }
  } catch (const Error&) {
    if (path.empty()) return;  // The wall says why the store cannot be read. The phones get what could be.
  }

  const bool turned = std::exchange(shown_, id) != id;
  if (answers_.size() > kMostAnswers) {
    const AnswerId newest_from = std::prev(answers_.end(), kNewestKept)->first;
    std::erase_if(answers_, [&](const auto& entry) {
      return entry.first < newest_from && std::ranges::count(path, entry.first) == 0;
    });
    return send_all_again();
  }
  if (was_kept) return send_all_again();
  for (const AnswerId earlier : added | std::views::reverse) send(answers_.at(earlier));
  if (was_known && (turned || !added.empty())) publish("show", {{"answer", id}});
  if (was_known) follow(read(id));
}

// An imported answer has no tokens, so its text goes as a prefill.
void Broadcast::add(const Answer& answer) {
  PhoneAnswer& added = answers_[answer.id] = {answer.id,
                                              answer.parent,
                                              answer.aside,
                                              public_words(answer),
                                              answer.tokens,
                                              answer.ending.has_value(),
                                              settings_for_phones(answer),
                                              answer.model.edits.summary()};
  if (answer.is_imported()) added.words.prefill = answer.said();
}

void Broadcast::follow(const Answer& answer) {
  const auto known = answers_.find(answer.id);
  if (known == answers_.end()) return;
  PhoneAnswer& sent = known->second;
  for (std::size_t position = sent.tokens.size(); position < answer.tokens.size(); ++position)
    publish("token", token_for_phones(answer.id, *sent.tokens.emplace_back(answer.tokens[position])));
  if (std::exchange(sent.ended, answer.ending.has_value()) != answer.ending.has_value())
    publish(answer.ending ? "end" : "resume", {{"answer", answer.id}});
}

void Broadcast::send(const PhoneAnswer& answer) {
  publish("answer", head_for_phones(answer));
  for (const auto& token : answer.tokens) publish("token", token_for_phones(answer.id, *token));
  if (answer.ended) publish("end", {{"answer", answer.id}});
}

void Broadcast::send_all_again() {
  log_.clear("");
  if (!words_.is_null()) publish("words", words_);
  for (const auto& [id, answer] : answers_) send(answer);
  if (shown_) publish("show", {{"answer", *shown_}});
}

void Broadcast::publish(std::string_view type, Json body) {
  if (!blank_) log_.publish(type, std::move(body));
}

void Broadcast::say(std::string words, bool markdown, const std::vector<AnswerId>& compared) {
  const bool none = words.empty();
  Json said = {{"text", std::move(words)}, {"markdown", markdown}, {"compared", compared}};
  if (said == words_ || (none && words_.is_null())) return;
  words_ = none ? Json() : said;
  publish("words", std::move(said));
}

void Broadcast::set_blank(bool blank) {
  blank_ = blank;
  send_all_again();
}

void Broadcast::reset() {
  answers_.clear();
  shown_.reset();
  send_all_again();
}

}  // namespace seeit
