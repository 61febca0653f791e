#include "engine/served/connection.h"

#include "engine/served/verbatim.h"

#include <thread>

#include "support/job.h"
#include "system/http_session.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::chrono::seconds kConnectTimeout{4};
constexpr std::chrono::seconds kPatienceForAGet{4};
// The first token may take this many times as long, since the server may be loading or reading a long prompt.
constexpr int kFirstTokenPatience = 10;
// Keep-alive comments alone hold a request open for this many times the patience.
constexpr int kKeepAlivePatience = 60;
constexpr int kLookEveryMs = 10;
constexpr long kTooManyRequests = 429;
constexpr std::size_t kMaxReplyBytes = std::size_t{64} << 20;
constexpr std::size_t kMaxMessageBytes = 300;

// Finds the error message in a reply. Each kind of server puts it in another place.
std::optional<std::string> error_in(const Json& reply) {
  const Json& error = member(reply, "error");
  if (error.is_null() && member(reply, "object") != "error") return std::nullopt;
  for (const Json* place : {&error, &member(error, "message"), &member(reply, "message")}) {
    if (place->is_string()) return place->get<std::string>();
  }
  return dump(error);
}

Json json_or_null(std::string_view text) {
  try {
    return parse_json(text, "");
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

// One request and its reply.
class Connection::Exchange {
 public:
  Exchange(const Connection& to, const std::string& path, std::chrono::seconds wait)
      : address_(to.address_),
        who_(to.who_),
        wait_(wait),
        session_(address_.url.origin() + address_.url.path + path, kConnectTimeout) {
    session_.add_header("Content-Type: application/json");
    if (!address_.api_key.empty()) session_.add_header("Authorization: Bearer " + address_.api_key);
    if (is_loopback(address_.url.host)) session_.set(CURLOPT_NOPROXY, "*");
  }

  std::function<bool(const Json&)> take;  // Without it, the reply is kept whole.
  std::function<bool()> wanted = [] { return !Job::is_stopping(); };

  // Gives the HTTP status, or 0 if the reply is no longer wanted.
  long run(const Json& body) {
    std::chrono::seconds left = std::min(wait_, address_.patience);
    for (int refusals = 0;; ++refusals) {
      const long status = send(body);
      if (status != kTooManyRequests) return status;
      const std::chrono::seconds pause = session_.wait_asked_for(refusals);
      if (pause > left)
        throw EngineBusy(fmt::format("{} Try again in {} seconds.", refusal(status), pause.count()));
      left -= pause;
      for (const auto due = Clock::now() + pause; Clock::now() < due;) {
        if (!wanted()) return 0;
        std::this_thread::sleep_for(std::chrono::milliseconds(kLookEveryMs));
      }
    }
  }

  const std::string& reply() const { return text_; }
  std::string take_reply() { return std::move(text_); }

  [[noreturn]] void refuse(long status) const {
    const bool has_key = !address_.api_key.empty();
    if (status == 401) throw Error("{} {}.", who_, has_key ? "refused the API key" : "needs an API key");
    if (status == 502 || status == 503) throw EngineAway(refusal(status));
    // Moderation answers 403 too, so only the server's own words can tell the cause.
    throw Error("{}{}", refusal(status), status == 403 && !has_key ? " It may need an API key." : "");
  }

 private:
  std::string refusal(long status) const {
    const std::string words = quote(error_in(json_or_null(text_)).value_or(text_));
    return fmt::format("{} answered {}: {}{}", who_, status, words, words.ends_with('.') ? "" : ".");
  }

  long send(const Json& body) {
    text_.clear();
    heard_at_ = data_at_ = Clock::now();
    if (!body.is_null()) session_.set(CURLOPT_COPYPOSTFIELDS, dump_request(body).c_str());
    const auto fault = session_.run([this](std::string_view bytes) { hear(bytes); },
                                    [this] { return wanted() && Clock::now() - heard_at_ < wait_; });
    if (!fault && take) hear("\n");
    if (!wanted()) return 0;
    if (!fault) return session_.status();
    if (Clock::now() - heard_at_ >= wait_)
      throw EngineAway(fmt::format("{} has stalled: it sent nothing for {} seconds.", who_, wait_.count()));
    if (session_.status() != 0)
      throw EngineAway(fmt::format("{} broke off in mid-answer. Is it still running?", who_));
    throw EngineAway(fmt::format("{} does not answer ({}). Is it running?", who_, *fault));
  }

  std::string quote(std::string text) const {
    const std::string& key = address_.api_key;
    for (std::size_t at = 0; !key.empty() && (at = text.find(key, at)) != std::string::npos; at += 3)
      text.replace(at, key.size(), "***");
    return TextDecoder().push(trim(text).substr(0, kMaxMessageBytes));
  }

  void hear(std::string_view bytes) {
    text_ += bytes;
    if (text_.size() > kMaxReplyBytes)
      throw Error("{} sent more than {} MiB at once.", who_, kMaxReplyBytes >> 20);
    if (!take || session_.status() != 200 || bytes.find('\n') == std::string_view::npos) return;
    std::size_t begin = 0;
    for (std::size_t end = 0; wanted() && (end = text_.find('\n', begin)) != std::string::npos;
         begin = end + 1)
      read_line(trim(std::string_view(text_).substr(begin, end - begin)));
    text_.erase(0, begin);
  }

  void read_line(std::string_view line) {
    const bool is_error = line.starts_with("error:");
    if (is_error || line.starts_with("data:")) {
      line = trim(line.substr(line.find(':') + 1));
    } else if (!line.starts_with('{')) {
      // This line is a comment, or a field that says nothing of the answer, but it shows life.
      if (Clock::now() - data_at_ < kKeepAlivePatience * address_.patience) heard_at_ = Clock::now();
      return;
    }
    if (line.empty() || line == "[DONE]") return;
    const Json chunk = json_or_null(TextDecoder().push(line));
    if (const auto error = error_in(is_error ? Json{{"error", chunk}} : chunk)) {
      const std::string message = fmt::format("{} failed in mid-answer: {}", who_, quote(*error));
      if (member(member(chunk, "error"), "code") == kTooManyRequests) throw EngineBusy(message);
      throw Error("{}", message);
    }
    if (!chunk.is_object())
      throw Error("{} sent something that is not JSON: {}", who_, quote(std::string(line)));
    if (take(chunk)) wait_ = address_.patience;
    heard_at_ = data_at_ = Clock::now();
  }

  const EngineAddress& address_;
  const std::string& who_;
  std::chrono::seconds wait_;
  Clock::time_point heard_at_;
  Clock::time_point data_at_;
  HttpSession session_;
  std::string text_;
};

std::optional<std::string> Connection::get_text(const std::string& path) const {
  Exchange exchange(*this, path, kPatienceForAGet);
  const long status = exchange.run({});
  if (status == 200) return exchange.reply();
  if (status == 400 || status == 404 || status == 405 || status == 501) return std::nullopt;
  exchange.refuse(status);
}

Json Connection::get(const std::string& path) const {
  return json_or_null(get_text(path).value_or(""));
}

Json Connection::post(const std::string& path, const Json& body) const {
  Exchange exchange(*this, path, address_.patience);
  if (const long status = exchange.run(body); status != 200) exchange.refuse(status);
  return json_or_null(TextDecoder().push(exchange.reply()));
}

std::string Connection::post_and_wait(const std::string& path, const Json& body) const {
  Exchange exchange(*this, path, kFirstTokenPatience * address_.patience);
  if (const long status = exchange.run(body); status != 200) exchange.refuse(status);
  return exchange.take_reply();
}

void Connection::stream(const std::string& path, const Json& body,
                        const std::function<bool(const Json&)>& take,
                        const std::function<bool()>& wanted) const {
  Exchange exchange(*this, path, kFirstTokenPatience * address_.patience);
  exchange.take = take;
  exchange.wanted = wanted;
  if (const long status = exchange.run(body); status != 200 && status != 0) exchange.refuse(status);
}

}  // namespace seeit
