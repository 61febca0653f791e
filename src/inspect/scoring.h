#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/book.h"
#include "engine/engine.h"

namespace seeit {

// A subject is some tokens whose odds are in question, with all that came before them.
struct Subject {
  Book book;
  TokenIds prompt;
  TokenIds before;  // The answer began with these.
  TokenIds selection;
  // The question gets no template, and its last spaces were moved to the answer. A model reads " Paris" as
  // one token, so a lone space and then "Paris" would be a spelling that it has hardly seen.
  std::string moved_spaces;
  TokenIds rival;  // If there is one, the question is why the selection came rather than this.

  // Gives all the tokens before the selection.
  TokenIds lead_up() const {
    TokenIds tokens = prompt;
    tokens.insert(tokens.end(), before.begin(), before.end());
    return tokens;
  }
  // Throws if the rival is empty, or is the selection itself.
  void set_rival(TokenIds tokens);
};

// How a selection fares in one run. Its lead is its logprob less the rival's, if there is a rival.
struct Standing {
  double logprob = 0;
  double lead = 0;
};

// The one or two readings that give a standing after `prompt`, and the standing in their readouts.
std::vector<Reading> readings_for(const Engine& engine, const Subject& subject, const TokenIds& prompt,
                                  Reading::Urgency urgency = Reading::Urgency::kTrial);
Standing standing_in(std::span<const Readout> readouts, const Subject& subject);
Task<Standing> standing_after(Engine& engine, const Subject& subject, const TokenIds& prompt,
                              Reading::Urgency urgency = Reading::Urgency::kTrial);

// With no `answer`, the model writes one at temperature 0. The end token is no part of it.
Task<Subject> subject_of(Engine& engine, Question question, std::optional<std::string> answer,
                         int max_tokens = Dials().max_tokens, std::optional<std::string> rival = {});

// The text to put in the place of the subject's question, without the spaces that its answer has taken over.
std::string other_text_for(const Subject& subject, const std::optional<std::string>& wanted);

// Gives the book's tokens once its question is `changed`, for this model or another.
TokenIds prompt_with(Book book, Question changed, const Engine& engine);

// Gives the natural logarithm of the odds of all these tokens, one after another.
double logprob_of(std::span<const Token> tokens);

std::string text_of(const TokenIds& ids, const Vocabulary& tokenizer);

// Throws unless score_after() can take this many tokens.
void require_scoring(const Engine& engine, std::size_t tokens);

// Gives each token of `text` with its odds. An engine that needs a request for each position takes only one.
Task<std::vector<Token>> score_after(Engine& engine, const TokenIds& prompt, const TokenIds& text,
                                     Reading::Urgency urgency = Reading::Urgency::kTrial);

struct ScoredText {
  std::optional<Guess> first;  // Nothing came before this token, so it has no odds.
  std::vector<Token> tokens;
  std::optional<double> lead;
};

// Scores `answer` after the question or, with none, the question's own text, which then gets no template.
Task<ScoredText> score(Engine& engine, Question question, const std::optional<std::string>& answer,
                       const std::optional<std::string>& rival = {});

struct ScoringWanted {
  int guesses = kTopGuesses;
  bool goes_on = false;  // If so, the tokens stay in the cache for an answer that follows.
};

// The same for tokens that have nothing before them.
Task<ScoredText> score_tokens(Engine& engine, const TokenIds& ids, ScoringWanted wanted = {});

}  // namespace seeit
