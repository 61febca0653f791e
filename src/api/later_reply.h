#pragma once

#include "api/app.h"
#include "api/message.h"

namespace seeit {

// The status and the {"error": …} for a request that cannot be met.
JsonReply refusal_for(const std::exception& failure);

// Starts a job whose result is a request's reply.
LaterReply reply_later(App& app, std::string_view kind, std::function<Task<JsonReply>()> work);

}  // namespace seeit
