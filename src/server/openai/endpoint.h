#pragma once

#include "api/app.h"
#include "server/http.h"

// /v1/, as OpenAI specifies it. docs/api.md describes it.
namespace seeit::openai {

// OpenAI's routes, and those of llama-server that SillyTavern uses.
bool is_for_clients(std::string_view path);

http::Response respond(App& app, const http::Request& request);

// Turns one of our refusals into OpenAI's shape.
void reshape_error(http::Response& response);

}  // namespace seeit::openai
