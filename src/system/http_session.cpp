#include "system/http_session.h"

#include <unistd.h>

#include <mutex>

#include "support/environment.h"

namespace seeit {
namespace {

void use_trusted_certificates(CURL* handle) {
  if (const auto bundle = environment({"REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"})) {
    curl_easy_setopt(handle, CURLOPT_CAINFO, bundle->c_str());
    return;
  }
  // A packaged libcurl looks for certificates where the machine that built it kept them, so we find them.
  for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                             "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (access(bundle, R_OK) != 0) continue;
    curl_easy_setopt(handle, CURLOPT_CAINFO, bundle);
    return;
  }
}

}  // namespace

std::unique_ptr<cpr::Session> new_http_session(const std::string& url) {
  // A new session asks libcurl for its version, which libcurl writes into a static buffer.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  auto session = std::make_unique<cpr::Session>();
  session->SetUrl(url);
  session->SetUserAgent("seeit");
  session->SetAcceptEncoding({cpr::AcceptEncodingMethods::disabled});
  use_trusted_certificates(session->GetCurlHolder()->handle);
  return session;
}

}  // namespace seeit
