#pragma once

#include "room/broadcast.h"
#include "room/vote.h"

// Everything that leaves the presenter's screen is written here, from lists of fields. A new field of an
// answer or a token is therefore private until someone adds it to a list.
namespace seeit {

Json settings_for_phones(const Answer& answer);
Json head_for_phones(const PhoneAnswer& answer);
Json token_for_phones(AnswerId answer, const Token& token);
// Null while there is no vote. The odds and the counts are in it only once they are revealed.
Json to_json(const std::optional<VoteState>& vote);

// The answer must be whole, and have an ending.
Json answer_for_handout(const Answer& answer);

}  // namespace seeit
