#include "hub/client.h"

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

// libcurl drops the token when a redirect leaves the host.
HttpSession prepare(const std::string& url, const std::string& token) {
  HttpSession session(url, kConnectTimeout);
  session.set(CURLOPT_FOLLOWLOCATION, 1L);
  session.set(CURLOPT_MAXREDIRS, long{kMaxRedirects});
  if (!token.empty()) session.add_header("Authorization: Bearer " + token);
  return session;
}

std::string first_header(const HttpSession& session, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (std::string value = session.header(name); !value.empty()) return value;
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

bool is_redirect(const HttpSession& session) {
  return session.status() / 100 == 3;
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

std::string Client::ask(HttpSession& session) {
  session.set(CURLOPT_TIMEOUT, static_cast<long>(kLookUpTimeout.count()));
  std::string text;
  while (!why_offline_) {
    text.clear();
    if (const auto fault = session.run([&](std::string_view bytes) { text += bytes; }))
      why_offline_ = fmt::format("the hub cannot be reached ({})", *fault);
    if (session.status() != kTooManyRequests) break;
    wait_out(session.wait_asked_for(refusals_++));
  }
  return text;
}

Json Client::describe(const std::string& id, const std::string& revision) {
  HttpSession session = prepare(fmt::format("{}/api/models/{}/revision/{}", endpoint_, id, revision), token_);
  const std::string text = ask(session);
  require_answer(id, session.status());
  return parse_json(text, fmt::format("The hub's list of the files of {}", id));
}

RemoteFile Client::look_up(const std::string& id, const std::string& revision, const std::string& name) {
  RemoteFile remote{.url = fmt::format("{}/{}/resolve/{}/{}", endpoint_, id, revision,
                                       boost::replace_all_copy(url_escaped(name), "%2F", "/"))};
  HttpSession session = prepare(remote.url, token_);
  session.set(CURLOPT_FOLLOWLOCATION, 0L);
  session.set(CURLOPT_NOBODY, 1L);
  // A redirect within the hub is a renamed model. One that leaves it already carries the file's details.
  const std::string origin = endpoint_.substr(0, endpoint_.find('/', endpoint_.find("//") + 2));
  for (int redirects = 0; redirects < kMaxRedirects; ++redirects) {
    ask(session);
    std::string location = session.header("location");
    if (location.starts_with('/') && !location.starts_with("//")) location.insert(0, origin);
    const bool has_details =
        !session.header("x-linked-etag").empty() && !session.header("x-linked-size").empty();
    if (!is_redirect(session) || has_details || !location.starts_with(origin + '/')) break;
    remote.url = location;
    session.set(CURLOPT_URL, location.c_str());
  }
  remote.commit = hash_in(session.header("x-repo-commit"));
  if (session.status() == 404) return remote;
  require_answer(id, session.status());
  remote.hash = hash_in(first_header(session, {"x-linked-etag", "etag"}));
  remote.size = number_in(is_redirect(session) ? session.header("x-linked-size")
                                               : first_header(session, {"x-linked-size", "content-length"}));
  if (remote.commit.empty() || remote.hash.empty()) {
    throw Unavailable(fmt::format("The reply for {} did not come from a Hugging Face hub.", id),
                      "Check HF_ENDPOINT and the proxy, or sign in to the network.");
  }
  return remote;
}

std::optional<std::string> Client::download(const RemoteFile& remote, File& out,
                                            const std::function<void()>& on_progress) {
  HttpSession session = prepare(remote.url, token_);
  session.set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  session.set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(kStallTimeout.count()));
  bool resuming = out.size() > 0;
  if (resuming) session.add_header(fmt::format("Range: bytes={}-", out.size()));
  const auto keep = [&](std::string_view bytes) {
    if (session.status() != 200 && session.status() != 206) return;
    if (std::exchange(resuming, false) && session.status() == 200)
      out.clear();  // The server ignored the range.
    out.append(bytes);
  };
  const auto go_on = [&] {
    on_progress();
    return true;
  };
  if (auto fault = session.run(keep, go_on)) return fault;
  on_progress();
  if (session.status() == kTooManyRequests) {
    wait_out(session.wait_asked_for(refusals_++));
    return download(remote, out, on_progress);
  }
  if (session.status() == 416) out.clear();
  if (session.status() / 100 != 2) return fmt::format("HTTP {}", session.status());
  if (remote.size && out.size() < *remote.size) return "the connection closed early";
  return std::nullopt;
}

}  // namespace seeit::hub
