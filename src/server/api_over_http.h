#pragma once

#include "api/message.h"
#include "server/http.h"

// Carries the API's requests and results over HTTP. Its events go as server-sent events.
namespace seeit {

// The result points into `request`.
ApiRequest api_request(const http::Request& request, std::string caller);
http::Response http_response(ApiReply reply);

}  // namespace seeit
