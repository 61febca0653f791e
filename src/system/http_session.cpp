#include "system/http_session.h"

#include <unistd.h>

#include <algorithm>

#include "support/environment.h"
#include "support/mutex.h"

namespace seeit {
namespace {

constexpr int kMostDoublings = 6;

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
  static Mutex mutex;
  const Lock lock(mutex);
  auto session = std::make_unique<cpr::Session>();
  session->SetUrl(url);
  session->SetUserAgent("seeit");
  session->SetAcceptEncoding({cpr::AcceptEncodingMethods::disabled});
  use_trusted_certificates(session->GetCurlHolder()->handle);
  return session;
}

std::chrono::seconds wait_asked_for(cpr::Session& session, int earlier_refusals) {
  curl_off_t seconds = 0;
  curl_easy_getinfo(session.GetCurlHolder()->handle, CURLINFO_RETRY_AFTER, &seconds);
  return std::chrono::seconds(seconds > 0 ? seconds : 1 << std::min(earlier_refusals, kMostDoublings));
}

}  // namespace seeit
