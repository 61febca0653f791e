#pragma once

#include <curl/curl.h>

namespace seeit {

// Tells libcurl which authorities to trust: the file that the environment names, or else the system's.
void use_trusted_certificates(CURL* handle);

}  // namespace seeit
