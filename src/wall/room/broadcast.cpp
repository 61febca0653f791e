#include "wall/room/broadcast.h"

#include <cmath>

#include "conversation/answer_json.h"

namespace seeit {
namespace {

constexpr std::size_t kMostAnswers = 100;  // A phone that joins late reads them all.

// To the tenth of a percent that a page shows, but never to certainty or to nothing.
Json rounded(double p) {
  if (std::isnan(p) || p <= 0 || p >= 1) return p;
  return std::clamp(std::round(p * 1000), 0.1, 999.9) / 1000;
}

// As lists, since a thousand phones each get every byte.
Json token_for_phones(const Token& token) {
  Json top = Json::array();
  for (const Guess& guess : token.top)
    top.push_back(Json::array({guess.id, guess.label, rounded(guess.p), rounded(guess.p_after)}));
  return Json::array({token.id, token.label, rounded(token.p), rounded(token.p_after), token.text,
                      token.unfinished, name_in(kPartNames, token.part),
                      name_in(kPickerNames, token.picked_by), token.rank, rounded(token.rest),
                      rounded(token.rest_after), token.rest_count, std::move(top)});
}

}  // namespace

void Broadcast::follow(const Answer& answer) {
  const bool is_new = !sent_.contains(answer.id);
  if (is_new && sent_.size() == kMostAnswers) {
    sent_.erase(sent_.begin(), std::next(sent_.begin(), kMostAnswers / 2));
    send_again();
  }
  Sent& sent = sent_[answer.id];
  if (is_new) shown_ = answer.id;
  if (blank_) return;
  if (!sent.tokens) {
    log_.publish("answer", {{"answer", answer.id},
                            {"parent", or_null(answer.parent)},
                            {"question", answer.question.text},
                            {"prefill", answer.prefill}});
  }
  for (int position = sent.tokens.value_or(0); position < answer.length(); ++position)
    log_.publish("token", {{"answer", answer.id}, {"token", token_for_phones(*answer.tokens[position])}});
  sent.tokens = answer.length();
  if (std::exchange(sent.ended, answer.ending.has_value()) != answer.ending.has_value())
    log_.publish(answer.ending ? "end" : "resume", {{"answer", answer.id}});
}

void Broadcast::show(AnswerId id) {
  if (shown_ == id) return;
  follow(desk_.whole(id));
  shown_ = id;
  if (!blank_) log_.publish("show", {{"answer", id}});
}

void Broadcast::send_again() {
  log_.clear("");
  for (auto& [id, sent] : sent_) sent = {};
  if (blank_) return;
  for (const auto& [id, sent] : sent_) follow(desk_.whole(id));
  if (shown_ && sent_.contains(*shown_)) log_.publish("show", {{"answer", *shown_}});
}

void Broadcast::set_blank(bool blank) {
  if (std::exchange(blank_, blank) == blank) return;
  for (EventLog* log : {&log_, &desk_.events}) log->publish_state("blank", {{"blank", blank}});
  send_again();
}

void Broadcast::reset() {
  sent_.clear();
  shown_.reset();
  send_again();
}

}  // namespace seeit
