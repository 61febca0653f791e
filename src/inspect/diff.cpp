#include "inspect/diff.h"

#include <cmath>

#include "sampling/vector_math.h"
#include "support/job.h"

namespace seeit {
namespace {

constexpr std::size_t kPositionsAtOnce = 12;

// One side is the answer as one model read it.
struct Side {
  Engine& engine;
  TokenIds prompt;
  std::vector<Token> tokens;

  static Task<Side> of(Engine& engine, const TokenIds& prompt, const TokenIds& answer) {
    require_text_odds(engine);
    co_return Side{engine, prompt, co_await score_after(engine, prompt, answer)};
  }

  // A row may be off by a constant, which the odds do not mind.
  Task<Readout> scores(std::size_t first, std::size_t end) const {
    Reading reading{.prompt = prompt, .scores = kEveryScore, .true_level = false};
    for (std::size_t at = 0; at < end; ++at) {
      (at < first ? reading.prompt : reading.given).push_back(tokens[at].id);
      if (at >= first) reading.kept.push_back(tokens[at].kept);
    }
    return read(engine, std::move(reading));
  }
};

bool share_a_vocabulary(const Engine& one, const Engine& other) {
  if (&one.tokenizer() == &other.tokenizer()) return true;
  if (!one.info().abilities.whole_vocabulary || !other.info().abilities.whole_vocabulary) return false;
  if (one.info().vocabulary != other.info().vocabulary) return false;
  for (TokenId id = 0; id < one.info().vocabulary; ++id) {
    if (one.tokenizer().bytes(id) != other.tokenizer().bytes(id)) return false;
  }
  return true;
}

double log_total(std::span<const float> scores) {
  const float highest = extremes(scores).highest;
  return highest + std::log(exponentiate(scores, highest).weights);
}

double divergence(std::span<const float> ours, std::span<const float> theirs) {
  const double our_total = log_total(ours);
  const double their_total = log_total(theirs);
  double sum = 0;
  for (std::size_t id = 0; id < ours.size(); ++id) {
    const double logprob = ours[id] - our_total;
    sum += std::exp(logprob) * (logprob - (theirs[id] - their_total));
  }
  return std::max(sum, 0.0);
}

Task<> add_divergences(std::vector<DiffRow>& rows, const Side& ours, const Side& theirs, std::size_t begin,
                       std::size_t end) {
  for (std::size_t first = begin; first < end; first += kPositionsAtOnce) {
    const std::size_t last = std::min(first + kPositionsAtOnce, end);
    const Readout one = co_await ours.scores(first, last);
    const Readout two = co_await theirs.scores(first, last);
    for (std::size_t at = first; at < last; ++at)
      rows[at].kl = divergence(one.scores[at - first].of_token, two.scores[at - first].of_token);
    co_await Job::give_way();
  }
}

// Whichever side is behind takes another token, until both have spelt the same bytes.
std::vector<DiffRow> line_up_by_text(const Side& ours, const Side& theirs) {
  struct Reader {
    const Side& side;
    std::size_t next = 0;
    std::string bytes;

    bool has_more() const { return next < side.tokens.size(); }
    double take() {
      bytes += side.engine.tokenizer().bytes(side.tokens[next].id);
      return logprob_of({&side.tokens[next++], 1});
    }
  };
  Reader one{ours};
  Reader other{theirs};
  std::vector<DiffRow> rows;
  while (one.has_more() && other.has_more()) {
    const std::size_t begin = one.bytes.size();
    DiffRow row{.top = ours.tokens[one.next].top, .top_other = theirs.tokens[other.next].top};
    row.logprob = one.take();
    while (one.bytes.size() != other.bytes.size() &&
           (one.bytes.size() < other.bytes.size() ? one : other).has_more())
      one.bytes.size() < other.bytes.size() ? row.logprob += one.take() : row.logprob_other += other.take();
    row.text = show_bytes(std::string_view(one.bytes).substr(begin));
    rows.push_back(std::move(row));
  }
  if (one.has_more() || other.has_more() || one.bytes != other.bytes)
    throw Error(
        "The two tokenizers do not give back the same text for this answer, so it cannot be lined up.");
  return rows;
}

}  // namespace

Task<std::vector<DiffRow>> diff(Engine& engine, const Subject& subject, Engine& other,
                                const TokenIds& other_prompt, std::optional<int> opened) {
  const Side ours = co_await Side::of(engine, subject.prompt, subject.selection);
  if (!share_a_vocabulary(engine, other)) {
    const TokenIds answer = other.tokenizer().encode_plain(text_of(subject.selection, engine.tokenizer()));
    co_return line_up_by_text(ours, co_await Side::of(other, other_prompt, answer));
  }
  const Side theirs = co_await Side::of(other, other_prompt, subject.selection);
  std::vector<DiffRow> rows;
  for (std::size_t at = 0; at < ours.tokens.size(); ++at) {
    const Token& one = ours.tokens[at];
    const Token& two = theirs.tokens[at];
    rows.push_back({one.label, logprob_of({&one, 1}), logprob_of({&two, 1}), std::nullopt, one.top, two.top});
  }
  if (opened && (*opened < 0 || *opened >= std::ssize(rows)))
    throw Error("This answer has {} tokens, so no token {}.", rows.size(), *opened);
  if (engine.reads().has_cheap_scores()) {
    co_await add_divergences(rows, ours, theirs, 0, rows.size());
  } else if (opened && engine.reads().has_scores()) {
    co_await add_divergences(rows, ours, theirs, *opened, *opened + 1);
  }
  co_return rows;
}

}  // namespace seeit
