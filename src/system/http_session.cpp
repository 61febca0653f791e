#include "system/http_session.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "support/environment.h"

namespace seeit {
namespace {

constexpr int kMostDoublings = 6;
constexpr int kAskEveryMs = 10;

CURL* new_handle() {
  // Starting libcurl is not safe on two threads at once, and a static is made on one.
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  CURL* handle = started == CURLE_OK ? curl_easy_init() : nullptr;
  if (handle == nullptr) throw std::bad_alloc();
  return handle;
}

// No exception may pass through libcurl, so one that is thrown waits here.
struct Hearer {
  const std::function<void(std::string_view)>& hear;
  std::exception_ptr failure;

  static std::size_t write(char* bytes, std::size_t /*one*/, std::size_t count, void* self) {
    auto& hearer = *static_cast<Hearer*>(self);
    try {
      hearer.hear({bytes, count});
      return count;
    } catch (...) {
      hearer.failure = std::current_exception();
      return CURL_WRITEFUNC_ERROR;
    }
  }
};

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

HttpSession::HttpSession(const std::string& url, std::chrono::seconds connect_timeout)
    : handle_(new_handle(), curl_easy_cleanup) {
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_USERAGENT, "seeit");
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_TCP_KEEPALIVE, 1L);
  set(CURLOPT_CONNECTTIMEOUT, static_cast<long>(connect_timeout.count()));
  use_trusted_certificates(handle_.get());
  add_header("Expect:");  // Otherwise a large body waits a second for leave to be sent.
}

void HttpSession::add_header(const std::string& line) {
  headers_.reset(curl_slist_append(headers_.release(), line.c_str()));
  set(CURLOPT_HTTPHEADER, headers_.get());
}

// libcurl's own loop would ask only once a second whether to go on.
std::optional<std::string> HttpSession::run(const std::function<void(std::string_view)>& hear,
                                            const std::function<bool()>& go_on) {
  Hearer hearer{hear};
  std::array<char, CURL_ERROR_SIZE> words{};
  set(CURLOPT_WRITEFUNCTION, &Hearer::write);
  set(CURLOPT_WRITEDATA, &hearer);
  set(CURLOPT_ERRORBUFFER, words.data());
  const auto close = [this](CURLM* multi) {
    curl_multi_remove_handle(multi, handle_.get());
    curl_multi_cleanup(multi);
    set(CURLOPT_ERRORBUFFER, static_cast<char*>(nullptr));
  };
  const std::unique_ptr<CURLM, decltype(close)> multi(curl_multi_init(), close);
  curl_multi_add_handle(multi.get(), handle_.get());
  for (int running = 0; curl_multi_perform(multi.get(), &running) == CURLM_OK && running > 0;) {
    if (go_on && !go_on()) return "it was given up";
    curl_multi_poll(multi.get(), nullptr, 0, kAskEveryMs, nullptr);
  }
  if (hearer.failure) std::rethrow_exception(hearer.failure);
  int left = 0;
  const CURLMsg* message = curl_multi_info_read(multi.get(), &left);
  const CURLcode result = message != nullptr ? message->data.result : CURLE_FAILED_INIT;
  if (result == CURLE_OK) return std::nullopt;
  return words[0] != '\0' ? words.data() : curl_easy_strerror(result);
}

long HttpSession::status() const {
  long status = 0;
  curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
  return status;
}

std::string HttpSession::header(const char* name) const {
  curl_header* found = nullptr;
  return curl_easy_header(handle_.get(), name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
}

std::chrono::seconds HttpSession::wait_asked_for(int earlier_refusals) const {
  curl_off_t seconds = 0;
  curl_easy_getinfo(handle_.get(), CURLINFO_RETRY_AFTER, &seconds);
  return std::chrono::seconds(seconds > 0 ? seconds : 1 << std::min(earlier_refusals, kMostDoublings));
}

std::string url_escaped(std::string_view text) {
  // A length of 0 would tell libcurl to look for the text's end itself.
  if (text.empty()) return "";
  const std::unique_ptr<char, void (*)(void*)> escaped(
      curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free);
  if (!escaped) throw std::bad_alloc();
  return escaped.get();
}

}  // namespace seeit
