#pragma once

#include "server/api.h"
#include "server/gate.h"

namespace seeit {

// Answers any request: first the gate, then the API or one of the page's files. It never throws.
http::Response respond(const Gate& gate, Api& api, const http::Request& request);

}  // namespace seeit
