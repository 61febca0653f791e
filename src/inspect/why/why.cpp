#include "inspect/why/why.h"

#include <cmath>
#include <numbers>
#include <ranges>

#include "book/asking.h"
#include "support/job.h"
#include "text/segments.h"
#include "text/sentences.h"

namespace seeit {
namespace {

// A change counts once it halves the odds.
constexpr double kMatters = std::numbers::ln2;
// Every measurement also reads the template's marks, the question and the selection. This guesses their
// bytes.
constexpr double kLeastWork = 150;

}  // namespace

Why::Why(Engine& engine, Subject subject, Grain grain)
    : engine_(engine), book_(std::move(subject), text_of(engine)) {
  require_scoring(engine, book_.subject().selection.size());
  const std::vector<EditableBook::Part>& parts = book_.parts();
  bytes_from_.resize(parts.size() + 1);
  for (std::size_t index = parts.size(); index-- > 0;) {
    const std::string& text = parts[index].text;
    bytes_from_[index] = bytes_from_[index + 1] + text.size();
    add(index, {0, text.size()}, grain == Grain::kWord ? grain : Grain::kSentence);
    const std::vector<ByteRange> sentences = find_sentences(text);
    if (grain == Grain::kPart && sentences.size() > 1) pieces_[{index, 0, grain, text.size()}];
    if (parts[index].is_question && !sentences.empty())
      asking_ = {index, sentences.back().begin, Grain::kSentence, sentences.back().end};
  }
}

Task<> Why::measure_the_whole() {
  // This one stays in the cache, so each trial reads only from its edit on.
  whole_ = co_await measure(book_.tokens_with(all_texts()), Reading::Urgency::kWatched);
  std::vector<std::string_view> frame = frame_texts();
  only_asking_ = bare_ = co_await measure(book_.tokens_with(frame));
  if (asking_ && frame[asking_->part] != text_at(*asking_))
    only_asking_ = co_await measure(tokens_alone(*asking_));
  begun_ = true;
}

void Why::add(std::size_t part, ByteRange within, Grain grain) {
  const std::string_view text = text_at({part, within.begin, grain, within.end});
  const std::vector<ByteRange> found = grain == Grain::kWord ? find_words(text) : find_sentences(text);
  if (pieces_.size() + found.size() > kMaxPieces)
    throw Error("At most {} sentences and words can be measured.", kMaxPieces);
  for (const ByteRange& range : found)
    pieces_[{part, within.begin + range.begin, grain, within.begin + range.end}];
}

void Why::open(const TextPlace& sentence) {
  if (sentence.grain != Grain::kSentence || !pieces_.contains(sentence))
    throw Error("This book has no such sentence.");
  add(sentence.part, {sentence.begin, sentence.end}, Grain::kWord);
}

std::string_view Why::text_at(const TextPlace& place) const {
  return std::string_view(book_.parts().at(place.part).text).substr(place.begin, place.end - place.begin);
}

std::vector<std::string_view> Why::all_texts() const {
  std::vector<std::string_view> texts;
  for (const EditableBook::Part& part : book_.parts()) texts.emplace_back(part.text);
  return texts;
}

std::vector<std::string_view> Why::frame_texts() const {
  std::vector<std::string_view> texts;
  for (const EditableBook::Part& part : book_.parts())
    texts.push_back(part.is_question || part.is_answer ? std::string_view(part.text) : "");
  return texts;
}

bool Why::is_frame(const TextPlace& place) const {
  return book_.parts()[place.part].is_answer ||
         (asking_ && place.part == asking_->part && place.end > asking_->begin);
}

TokenIds Why::tokens_with(const TextEdits& edits) const {
  std::vector<const TextEdits::value_type*> outermost;
  for (const TextEdits::value_type& edit : edits) {
    const TextPlace* last = outermost.empty() ? nullptr : &outermost.back()->first;
    if (last == nullptr || last->part != edit.first.part || last->end <= edit.first.begin)
      outermost.push_back(&edit);
  }
  std::vector<std::string_view> texts = all_texts();
  std::map<std::size_t, std::string> edited;
  // Going backwards keeps the earlier places where they are.
  for (const auto* edit : outermost | std::views::reverse) {
    const auto& [place, replacement] = *edit;
    std::string& text = edited.try_emplace(place.part, texts.at(place.part)).first->second;
    if (replacement.empty()) {
      text = text_without(text, {place.begin, place.end});
    } else {
      text.replace(place.begin, place.end - place.begin, replacement);
    }
    texts[place.part] = text;
  }
  return book_.tokens_with(texts);
}

TokenIds Why::tokens_alone(const TextPlace& place) const {
  std::vector<std::string_view> texts = frame_texts();
  std::string text(text_at(place));
  if (asking_ && place.part == asking_->part && place.grain != Grain::kPart) {
    // The spaces before the last sentence and after it stay with it.
    const std::string_view question = texts[place.part];
    const std::size_t gap = question.substr(0, asking_->begin).find_last_not_of(" \t\r\n") + 1;
    text = is_frame(place) ? std::string(question.substr(asking_->begin)) : text.append(question.substr(gap));
  }
  if (!book_.parts()[place.part].is_answer) texts[place.part] = text;
  return book_.tokens_with(texts);
}

Task<Standing> Why::measure(TokenIds tokens, Reading::Urgency urgency) const {
  if (tokens.empty()) co_return {kUnknown, kUnknown};
  co_return co_await standing_after(engine_, book_.subject(), tokens, urgency);
}

Standing Why::bare_for(const TextPlace& place) const {
  return book_.parts()[place.part].is_question ? only_asking_ : bare_;
}

// A piece alone is quick to read, so those come first. They then say which pieces to leave out first.
std::optional<Why::Trial> Why::next_trial() const {
  std::optional<Trial> next;
  std::pair<int, double> best;
  for (const auto& [place, influence] : pieces_) {
    if (!influence.alone && place.grain != Grain::kPart) return Trial{place, true};
    if (influence.without && influence.alone) continue;
    const double hint = std::abs(influence.alone.value_or(Standing()).lead - bare_for(place).lead);
    const std::pair rank(place.grain == Grain::kPart ? 0 : 1, std::isnan(hint) || is_frame(place) ? 0 : hint);
    if (next && rank <= best) continue;
    next = Trial{place, !influence.alone};
    best = rank;
  }
  return next;
}

int Why::measurements_left() const {
  int count = 0;
  if (!begun_) count = asking_ && book_.parts()[asking_->part].text != text_at(*asking_) ? 3 : 2;
  for (const auto& [place, influence] : pieces_)
    count += int(!influence.without) + int(!influence.alone && !is_frame(place));
  return count;
}

Task<bool> Why::step() {
  Job::throw_if_stopping();  // A served engine's readings never wait, so a stop would go unseen.
  if (!begun_) {
    co_await measure_the_whole();
    co_return true;
  }
  const std::optional<Trial> trial = next_trial();
  if (!trial) co_return false;
  const Clock::time_point start = Clock::now();
  Influence& influence = pieces_.at(trial->place);
  if (!trial->alone) {
    influence.without = co_await measure(tokens_with({{trial->place, ""}}));
  } else if (is_frame(trial->place)) {
    influence.alone = trial->place.grain == Grain::kPart ? bare_ : bare_for(trial->place);
  } else {
    influence.alone = co_await measure(tokens_alone(trial->place));
  }
  busy_ms_ += std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  work_done_ += work_of(*trial);
  co_return true;
}

double Why::work_of(const Trial& trial) const {
  const TextPlace& place = trial.place;
  if (trial.alone && is_frame(place)) return 0;
  return kLeastWork +
         static_cast<double>(trial.alone ? place.end - place.begin : bytes_from_[place.part] - place.end);
}

double Why::work_left() const {
  double work = 0;
  for (const auto& [place, influence] : pieces_)
    work +=
        (influence.alone ? 0 : work_of({place, true})) + (influence.without ? 0 : work_of({place, false}));
  return work;
}

bool Why::suffices(const TextPlace& place) const {
  const std::optional<Standing> alone = pieces_.at(place).alone;
  const double added = whole_.lead - bare_for(place).lead;
  return alone && !is_frame(place) && added > kMatters &&
         alone->lead - bare_for(place).lead > std::max(kMatters, 0.7 * added);
}

std::optional<WhyVerdict> Why::verdict() const {
  WhyVerdict needs{WhyVerdict::Kind::kNeeds};
  WhyVerdict any_of{WhyVerdict::Kind::kAnyOf};
  double lowest = whole_.lead - kMatters;
  bool has_sentences = false;
  for (const auto& [place, influence] : pieces_) {
    has_sentences = has_sentences || place.grain == Grain::kSentence;
    if (place.grain != Grain::kSentence || is_frame(place)) continue;
    if (!influence.without) return std::nullopt;
    if (suffices(place)) any_of.sentences.push_back(place);
    if (!(influence.without->lead < lowest)) continue;
    lowest = influence.without->lead;
    needs.sentences = {place};
  }
  if (!has_sentences) return std::nullopt;
  // A sentence is not to blame for a fall that is small beside all that the book adds.
  const double added = whole_.lead - std::min(bare_.lead, only_asking_.lead);
  if (any_of.sentences.size() > 1 && whole_.lead - lowest < added / 2) return any_of;
  if (!needs.sentences.empty()) return needs;
  return WhyVerdict{added <= kMatters ? WhyVerdict::Kind::kWeights : WhyVerdict::Kind::kSpread};
}

}  // namespace seeit
