#include "engine/certificates.h"

#include <unistd.h>

#include "support/environment.h"

namespace seeit {

void use_trusted_certificates(CURL* handle) {
  if (const auto bundle = environment({"REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"})) {
    curl_easy_setopt(handle, CURLOPT_CAINFO, bundle->c_str());
    return;
  }
  // The libcurl in a package would look on the machine that built it.
  for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                             "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (access(bundle, R_OK) != 0) continue;
    curl_easy_setopt(handle, CURLOPT_CAINFO, bundle);
    return;
  }
}

}  // namespace seeit
