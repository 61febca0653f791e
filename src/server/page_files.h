#pragma once

#include "server/http.h"

namespace seeit {

// One of the page's files, which are built into the program. Throws if there is no such file.
http::Response page_file(const http::Request& request);

}  // namespace seeit
