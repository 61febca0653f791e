#pragma once

#include "server/api.h"

namespace seeit {

// Answers any request: first the gate, then the API or one of the page's files. It never throws.
http::Response respond(Api& api, const http::Request& request);

}  // namespace seeit
