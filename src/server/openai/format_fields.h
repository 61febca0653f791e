#pragma once

#include "book/imports/loose.h"
#include "server/openai/request.h"

// The fields in which clients ask for a format or offer tools. `body` is the request's text, which alone has
// the order of a schema's keys.
namespace seeit::openai {

// Gives the dials that hold the format, as JSON.
Json read_format_fields(Loose& fields, std::string_view body);
void read_tool_fields(Loose& fields, std::string_view body, const Engine& engine, Setup& setup);
std::vector<ToolCall> calls_in_message(const Json& message);

}  // namespace seeit::openai
