#pragma once

#include <cpr/session.h>

#include <memory>
#include <string>

namespace seeit {

// A request to `url`, as the hub and served engines both get it. Any thread may call it.
std::unique_ptr<cpr::Session> new_http_session(const std::string& url);

}  // namespace seeit
