#pragma once

#include "server/http.h"

namespace seeit {

// One of the page's files, which are built into the program. Throws if there is no such file.
http::Response page_file(const http::Request& request);

// A file of the page or of the site, with the headers that its name calls for.
http::Response page_response(const std::string& name, std::string content);

}  // namespace seeit
