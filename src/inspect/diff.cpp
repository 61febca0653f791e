#include "inspect/diff.h"

#include <cmath>

#include "sampling/vector_math.h"

namespace seeit {
namespace {

constexpr std::size_t kPositionsAtOnce = 24;

// One side is the answer as one model read it.
struct Side {
  Engine& engine;
  TokenIds all;
  std::vector<Token> tokens;

  Side(Engine& model, const TokenIds& prompt, const TokenIds& answer)
      : engine(model),
        all(prompt),
        tokens(require_text_scoring(model).score_text(prompt, answer, TextScoring::Urgency::kTrial)) {
    all.insert(all.end(), answer.begin(), answer.end());
  }

  std::span<const TokenId> before(std::size_t at) const {
    return std::span(all).first(all.size() - tokens.size() + at);
  }

  // A row may be off by a constant, which the odds do not mind.
  std::vector<float> scores(std::size_t first, std::size_t count) const {
    if (ScoresOnRequest* server = engine.scores_on_request()) {
      const int size = engine.info().vocabulary;
      const TokenIds start(before(first).begin(), before(first).end());
      std::vector<float> row(size);
      for (const auto& [id, score] : server->best_scores(start, {size, false}).best) row.at(id) = score;
      return row;
    }
    std::vector<Position> positions;
    for (std::size_t at = first; at < first + count; ++at) positions.push_back({before(at), tokens[at].kept});
    return require_every_score(engine).scores_at(positions);
  }
};

// A server names its tokens only as they come up, so its vocabulary cannot be held against another.
bool share_a_vocabulary(const Engine& one, const Engine& other) {
  if (&one == &other) return true;
  if (one.server() != nullptr || other.server() != nullptr) return false;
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

void add_divergences(std::vector<DiffRow>& rows, const Side& ours, const Side& theirs, std::size_t begin,
                     std::size_t end) {
  const std::size_t size = ours.engine.info().vocabulary;
  for (std::size_t first = begin; first < end; first += kPositionsAtOnce) {
    const std::size_t count = std::min(kPositionsAtOnce, end - first);
    const std::vector<float> our_scores = ours.scores(first, count);
    const std::vector<float> their_scores = theirs.scores(first, count);
    for (std::size_t at = 0; at < count; ++at)
      rows[first + at].kl = divergence(std::span(our_scores).subspan(at * size, size),
                                       std::span(their_scores).subspan(at * size, size));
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

std::vector<DiffRow> diff(Engine& engine, const Subject& subject, Engine& other, const TokenIds& other_prompt,
                          std::optional<int> opened) {
  const Side ours(engine, subject.prompt, subject.selection);
  if (!share_a_vocabulary(engine, other)) {
    const std::string answer = text_of(subject.selection, engine.tokenizer());
    return line_up_by_text(ours, {other, other_prompt, other.tokenizer().encode_plain(answer)});
  }
  const Side theirs(other, other_prompt, subject.selection);
  std::vector<DiffRow> rows;
  for (std::size_t at = 0; at < ours.tokens.size(); ++at) {
    const Token& one = ours.tokens[at];
    const Token& two = theirs.tokens[at];
    rows.push_back({one.label, logprob_of({&one, 1}), logprob_of({&two, 1}), std::nullopt, one.top, two.top});
  }
  if (opened && (*opened < 0 || *opened >= std::ssize(rows)))
    throw Error("This answer has {} tokens, so no token {}.", rows.size(), *opened);
  if (engine.server() == nullptr) {
    add_divergences(rows, ours, theirs, 0, rows.size());
  } else if (opened && engine.every_score() != nullptr) {
    add_divergences(rows, ours, theirs, *opened, *opened + 1);
  }
  return rows;
}

}  // namespace seeit
