#pragma once

#include <array>

#include "conversation/conversation.h"
#include "support/json.h"

// The JSON that the command line prints and the server sends. docs/api.md describes it.
namespace seeit {

constexpr std::array kPartNames = {"answer", "reasoning", "marker"};
constexpr std::array kPickerNames = {"greedy", "dice", "hand", "leash"};
constexpr std::array kStopNames = {"end",   "length", "context", "stop_string", "stopped",
                                   "typed", "error",  "loop",    "cut",         "imported"};

Json to_json(const StageReport& report);
Json to_json(const std::vector<Guess>& guesses);
Json to_json(const Token& token);
Json to_json(const Timing& timing);
Json to_json(const Loop& loop);
Json to_json(const Ending& ending);
Json to_json(const NoteTrip& trip);
Json to_json(const Leash& leash);
Leash read_leash(const Json& json);

// What is known of an answer whose prompt and tokens are still in the store, but for its dials and ending.
Json answer_outline(const Answer& answer);
// All that is known before the first token.
Json answer_head(const Answer& answer);
Json to_json(const Answer& answer);

// Its notes, and its answers as outlines. It is text already, since a tree of them all is slow to build.
std::string conversation_outline(const Conversation& conversation);

// One sentence on why an answer ended.
std::string explain(const Ending& ending);

}  // namespace seeit
