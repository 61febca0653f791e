#pragma once

#include <array>

#include "conversation/conversation.h"
#include "conversation/summary.h"
#include "support/json.h"

// The JSON that the command line prints and the server sends. docs/openapi.yaml describes it.
namespace seeit {

constexpr std::array kPartNames = {"answer", "reasoning", "marker"};
constexpr std::array kPickerNames = {"greedy", "dice", "hand", "leash"};
constexpr std::array kStopNames = {"end",   "length", "context", "stop_string", "stopped", "typed",
                                   "error", "loop",   "cut",     "imported",    "banned"};

Json to_json(const StageReport& report);
Json to_json(const std::vector<Guess>& guesses);
Json to_json(const Token& token);
Json to_json(const Timing& timing);
Json to_json(const Loop& loop);
Json to_json(const Ending& ending);
Json to_json(const NoteTrip& trip);
Json to_json(const Leash& leash);
Leash read_leash(const Json& json);
Json to_json(const Summary& summary);
// Both give null, or nothing, for an answer that is in no experiment.
Json to_json(const std::optional<Aside>& aside);
std::optional<Aside> read_aside(const Json& json);

// The fields that are known without reading the prompt and the tokens, except for the dials and the ending.
Json answer_outline(const Answer& answer);
// All that is known before the first token.
Json answer_head(const Answer& answer);
Json to_json(const Answer& answer);

// The notes, and the answers as outlines. It is given as text, since one tree of them all is slow to build.
std::string conversation_outline(const Conversation& conversation);

// One sentence on why an answer ended.
std::string explain(const Ending& ending);

}  // namespace seeit
