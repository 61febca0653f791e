#pragma once

#include <cpr/session.h>

#include <chrono>
#include <memory>
#include <string>

namespace seeit {

// A request to `url`, as the hub and served engines both get it. Any thread may call it.
std::unique_ptr<cpr::Session> new_http_session(const std::string& url);

// How long to wait after a 429: what its Retry-After says, or else a second, doubled for each earlier
// refusal.
std::chrono::seconds wait_asked_for(cpr::Session& session, int earlier_refusals);

}  // namespace seeit
