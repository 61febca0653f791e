#pragma once

#include <span>

#include "conversation/answer.h"
#include "support/json.h"

// An answer as the database and an exported file hold it. docs/formats.md describes the format. Whatever a
// released version wrote must stay readable, and the readers trust nothing.
namespace seeit {

// All that is needed to list an answer and to follow it with another question, except for its dials.
Json outline_record(const Answer& answer);
Answer read_outline(const Json& record);

// The book and the prompt that the answer was sent.
Json sent_record(const Answer& answer);
void read_sent(const Json& record, Answer& answer);

Json tokens_record(std::span<const std::shared_ptr<const Token>> tokens);
// Adds the record's tokens after those that the answer has.
void read_tokens(const Json& record, Answer& answer);

}  // namespace seeit
