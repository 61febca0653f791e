#include "hub/client.h"

#include <cpr/cpr.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <charconv>
#include <thread>

#include "support/environment.h"
#include "system/http_session.h"

namespace seeit::hub {
namespace {

constexpr std::chrono::seconds kConnectTimeout{5};
constexpr std::chrono::seconds kLookUpTimeout{30};
constexpr std::chrono::seconds kStallTimeout{120};
constexpr std::chrono::milliseconds kReportEvery{250};
constexpr int kMaxRedirects = 8;
constexpr long kTooManyRequests = 429;

bool is_switched_on(const char* variable) {
  std::string value = environment({variable}).value_or("");
  for (char& c : value) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return value == "1" || value == "ON" || value == "YES" || value == "TRUE";
}

fs::path home() {
  const auto folder = environment_path({"HF_HOME"});
  return folder ? *folder : user_cache_folder() / "huggingface";
}

std::string read_token() {
  std::string token = environment({"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"}).value_or("");
  const fs::path path = environment_path({"HF_TOKEN_PATH"}).value_or(home() / "token");
  if (token.empty() && fs::is_regular_file(path)) token = read_text_file(path);
  std::erase_if(token, [](unsigned char c) { return std::isspace(c) != 0; });
  return token;
}

// libcurl reads the proxy variables itself, and drops the token when a redirect leaves the host.
std::unique_ptr<cpr::Session> prepare(const std::string& url, const std::string& token) {
  auto session = new_http_session(url);
  session->SetConnectTimeout(cpr::ConnectTimeout(kConnectTimeout));
  if (!token.empty()) session->SetHeader({{"Authorization", "Bearer " + token}});
  return session;
}

std::string first_header(const cpr::Response& response, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const auto found = response.header.find(name); found != response.header.end()) return found->second;
  }
  return {};
}

// Hashes become file names, so nothing else may pass for one.
std::string hash_in(std::string text) {
  if (text.starts_with("W/")) text.erase(0, 2);
  std::erase(text, '"');
  const bool valid =
      (text.size() == 40 || text.size() == 64) && text.find_first_not_of("0123456789abcdef") == text.npos;
  return valid ? text : "";
}

std::optional<std::uint64_t> number_in(const std::string& text) {
  std::uint64_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

bool is_redirect(const cpr::Response& response) {
  return response.status_code / 100 == 3;
}

}  // namespace

Client::Client(const Progress& progress, std::chrono::seconds patience)
    : progress_(progress),
      patience_(patience),
      endpoint_(environment({"HF_ENDPOINT"}).value_or("https://huggingface.co")),
      token_(read_token()),
      cache_(environment_path({"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"}).value_or(home() / "hub")) {
  while (endpoint_.ends_with('/')) endpoint_.pop_back();
  for (const char* variable : {"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"}) {
    if (is_switched_on(variable)) why_offline_ = fmt::format("{} is set", variable);
  }
}

void Client::wait_out(std::chrono::seconds wait) {
  if (wait > patience_) {
    throw RateLimited(
        "The hub has had too many requests from this network (HTTP 429).",
        fmt::format("Try again in {} seconds, or set HF_TOKEN to raise the limit.", wait.count()));
  }
  patience_ -= wait;
  progress_.notice(fmt::format("The hub has had too many requests. Waiting {} seconds.", wait.count()));
  // A report lets the user give the wait up.
  for (auto left = std::chrono::milliseconds(wait); left.count() > 0; left -= kReportEvery) {
    progress_.report(Progress::Step::kDownloading, "as soon as the hub allows", 0, 0);
    std::this_thread::sleep_for(kReportEvery);
  }
}

void Client::require_answer(const std::string& id, long status) const {
  if (why_offline_) {
    throw Unavailable(fmt::format("{} is not downloaded, and {}.", id, *why_offline_),
                      "Go online once to fetch it, or give --model a folder.");
  }
  if (status < 400) return;
  throw Unavailable(
      fmt::format("The hub refused {} (HTTP {}).", id, status),
      status == 401 || status == 403 || status == 404
          ? "Check the id. If the model is gated, accept its licence on the hub and set HF_TOKEN."
          : "Try again later.");
}

Json Client::describe(const std::string& id, const std::string& revision) {
  cpr::Response response;
  while (!why_offline_) {
    const auto session =
        prepare(fmt::format("{}/api/models/{}/revision/{}", endpoint_, id, revision), token_);
    session->SetTimeout(kLookUpTimeout);
    response = session->Get();
    if (response.error) why_offline_ = fmt::format("the hub cannot be reached ({})", response.error.message);
    if (response.status_code != kTooManyRequests) break;
    wait_out(wait_asked_for(*session, refusals_++));
  }
  require_answer(id, response.status_code);
  return parse_json(response.text, fmt::format("The hub's list of the files of {}", id));
}

RemoteFile Client::look_up(const std::string& id, const std::string& revision, const std::string& name) {
  RemoteFile remote{
      .url = fmt::format("{}/{}/resolve/{}/{}", endpoint_, id, revision,
                         boost::replace_all_copy(std::string(cpr::util::urlEncode(name)), "%2F", "/"))};
  cpr::Response response;
  // A redirect within the hub is a renamed model. One that leaves it already carries the file's details.
  const std::string origin = endpoint_.substr(0, endpoint_.find('/', endpoint_.find("//") + 2));
  for (int redirects = 0; !why_offline_ && redirects < kMaxRedirects;) {
    const auto session = prepare(remote.url, token_);
    session->SetRedirect(cpr::Redirect(false));
    session->SetTimeout(kLookUpTimeout);
    response = session->Head();
    if (response.error) why_offline_ = fmt::format("the hub cannot be reached ({})", response.error.message);
    if (response.status_code == kTooManyRequests) {
      wait_out(wait_asked_for(*session, refusals_++));
      continue;
    }
    std::string location = first_header(response, {"location"});
    if (location.starts_with('/') && !location.starts_with("//")) location.insert(0, origin);
    const bool has_details =
        response.header.contains("x-linked-etag") && response.header.contains("x-linked-size");
    if (!is_redirect(response) || has_details || !location.starts_with(origin + '/')) break;
    remote.url = location;
    ++redirects;
  }
  remote.commit = hash_in(first_header(response, {"x-repo-commit"}));
  if (response.status_code == 404) return remote;
  require_answer(id, response.status_code);
  remote.hash = hash_in(first_header(response, {"x-linked-etag", "etag"}));
  remote.size =
      number_in(is_redirect(response) ? first_header(response, {"x-linked-size"})
                                      : first_header(response, {"x-linked-size", "content-length"}));
  if (remote.commit.empty() || remote.hash.empty()) {
    throw Unavailable(fmt::format("The reply for {} did not come from a Hugging Face hub.", id),
                      "Check HF_ENDPOINT and the proxy, or sign in to the network.");
  }
  return remote;
}

std::optional<std::string> Client::download(const RemoteFile& remote, File& out,
                                            const std::function<void()>& on_progress) {
  const auto session = prepare(remote.url, token_);
  session->SetLowSpeed({1, kStallTimeout});
  bool resuming = out.size() > 0;
  if (resuming) session->UpdateHeader({{"Range", fmt::format("bytes={}-", out.size())}});

  // An exception must not unwind through libcurl.
  std::exception_ptr failure;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    return !failure;
  };
  session->SetProgressCallback(cpr::ProgressCallback([&](auto...) { return guarded(on_progress); }));
  const cpr::Response response =
      session->Download(cpr::WriteCallback([&](std::string_view data, std::intptr_t) {
        long status = 0;
        curl_easy_getinfo(session->GetCurlHolder()->handle, CURLINFO_RESPONSE_CODE, &status);
        return guarded([&] {
          if (status != 200 && status != 206) return;
          if (std::exchange(resuming, false) && status == 200) out.clear();  // The server ignored the range.
          out.append(data);
        });
      }));
  if (failure) std::rethrow_exception(failure);
  if (response.error) return response.error.message;
  if (response.status_code == kTooManyRequests) {
    wait_out(wait_asked_for(*session, refusals_++));
    return download(remote, out, on_progress);
  }
  if (response.status_code == 416) out.clear();
  if (response.status_code / 100 != 2) return fmt::format("HTTP {}", response.status_code);
  if (remote.size && out.size() < *remote.size) return "the connection closed early";
  return std::nullopt;
}

}  // namespace seeit::hub
