#include "server/http_server.h"

#include <sys/resource.h>

#include <atomic>
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <cctype>

#include "support/error.h"

namespace seeit::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::awaitable;
using asio::ip::tcp;
using Message = beast::http::request<beast::http::string_body>;

constexpr std::uint32_t kMaxHeaderBytes = 64 << 10;
constexpr int kMaxConnections = 4096;
// A write costs as much for ten tokens as for one, and the model needs the processor.
constexpr std::chrono::milliseconds kCrowdEvery{125};
constexpr std::size_t kBacklogBytes = 32 << 10;
constexpr std::size_t kHandlerThreads = 16;
constexpr std::chrono::seconds kPatience{60};  // For a request to arrive, or a reader to take one write.
// A phone that loses its network closes nothing, so only a write shows that it has gone.
constexpr std::chrono::seconds kHeartbeat{15};

Request plain_head(const Message& message) {
  const std::string_view target = message.target();
  const std::size_t mark = std::min(target.find('?'), target.size());
  Request request{.method = std::string(message.method_string()),
                  .path = std::string(target.substr(0, mark)),
                  .query = std::string(target.substr(std::min(mark + 1, target.size())))};
  for (const auto& header : message) {
    std::string name(header.name_string());
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    request.headers[name] = header.value();
  }
  return request;
}

Response refusal(beast::error_code failure, std::size_t body_limit) {
  if (failure == beast::http::error::body_limit) {
    const bool large = body_limit >> 20 > 0;
    return error_response(413,
                          fmt::format("A request may hold at most {} {}.", body_limit >> (large ? 20 : 10),
                                      large ? "MiB" : "KiB without the secret"));
  }
  if (failure == beast::http::error::header_limit) {
    return error_response(431,
                          fmt::format("A request's headers may hold at most {} KiB.", kMaxHeaderBytes >> 10));
  }
  return error_response(400, fmt::format("That is not an HTTP request: {}.", failure.message()));
}

void allow_many_connections() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, rlim_t{3} * kMaxConnections));
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

class Server::Loop {
 public:
  Loop(int port, bool on_the_network) {
    allow_many_connections();
    try {
      acceptor_ =
          tcp::acceptor(io_, {on_the_network ? asio::ip::address_v4::any() : asio::ip::address_v4::loopback(),
                              static_cast<asio::ip::port_type>(port)});
    } catch (const boost::system::system_error& failure) {
      const bool busy = failure.code() == asio::error::address_in_use;
      throw Error("Cannot use port {}: {}. Choose another with --port, or let --port 0 find one.", port,
                  busy ? "it is busy, perhaps with another seeit" : failure.code().message());
    }
  }

  int port() const { return acceptor_.local_endpoint().port(); }

  void stop_on_signals() {
    signals_.add(SIGINT);
    signals_.add(SIGTERM);
    signals_.async_wait([this](beast::error_code, int) { io_.stop(); });
  }

  void run(Handler handler, Screen screen) {
    handler_ = std::move(handler);
    screen_ = std::move(screen);
    asio::co_spawn(io_, accept(), asio::detached);
    asio::co_spawn(io_, beat(), asio::detached);
    io_.run();
    signals_.clear();  // A second Ctrl-C ends the program at once.
    handlers_.stop();
    handlers_.join();
  }

  void wake_streams() {
    if (wake_posted_.exchange(true)) return;
    asio::post(io_, [this] {
      wake_posted_ = false;
      news_.cancel();
    });
  }

  void wake_crowd() {
    if (!crowd_has_news_.exchange(true)) asio::co_spawn(io_, tell_crowd(), asio::detached);
  }

  void stop() { io_.stop(); }

 private:
  awaitable<void> tell_crowd() {
    asio::steady_timer turn(io_, crowd_told_at_ + kCrowdEvery);
    co_await turn.async_wait();
    crowd_told_at_ = std::chrono::steady_clock::now();
    crowd_has_news_ = false;
    crowd_news_.cancel();
  }

  awaitable<void> sleep(std::chrono::milliseconds time) {
    asio::steady_timer timer(io_, time);
    co_await timer.async_wait();
  }

  awaitable<void> beat() {
    while (true) {
      co_await sleep(kHeartbeat);
      ++beats_;
      crowd_news_.cancel();
      news_.cancel();
    }
  }

  awaitable<void> accept() {
    while (true) {
      auto [failure, socket] = co_await acceptor_.async_accept(asio::as_tuple);
      if (failure) {
        co_await sleep(std::chrono::milliseconds(50));  // Out of descriptors, most likely.
        continue;
      }
      const auto trusted = std::make_shared<bool>(false);
      ++connections_[0];
      // A connection that fails is simply over.
      asio::co_spawn(io_, converse(beast::tcp_stream(std::move(socket)), trusted),
                     [this, trusted](const std::exception_ptr&) { --connections_.at(*trusted); });
    }
  }

  awaitable<Response> handle(Request request) { co_return handler_(request); }

  awaitable<void> converse(beast::tcp_stream stream, std::shared_ptr<bool> trusted) {
    stream.socket().set_option(tcp::no_delay(true));
    beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive;) {
      beast::http::request_parser<beast::http::string_body> parser;
      parser.body_limit(boost::none);
      parser.header_limit(kMaxHeaderBytes);
      stream.expires_after(kPatience);
      auto failure =
          std::get<0>(co_await beast::http::async_read_header(stream, buffer, parser, asio::as_tuple));
      if (failure && !parser.got_some()) co_return;
      Request request = failure ? Request() : plain_head(parser.get());
      const auto [limit, is_trusted] = screen_(request);
      // A proxy may send anyone's request over any of its connections.
      --connections_.at(std::exchange(*trusted, is_trusted));
      ++connections_.at(is_trusted);
      parser.body_limit(limit);
      if (!failure && parser.content_length().value_or(0) > limit) failure = beast::http::error::body_limit;
      if (!failure)
        failure = std::get<0>(co_await beast::http::async_read(stream, buffer, parser, asio::as_tuple));

      Response response;
      keep_alive = false;
      if (failure) {
        response = refusal(failure, limit);
      } else if (connections_.at(is_trusted) > kMaxConnections) {
        response = error_response(503, fmt::format("{} connections are open. Close some.", kMaxConnections));
      } else {
        keep_alive = parser.keep_alive();
        request.body = std::move(parser.get().body());
        response = co_await asio::co_spawn(handlers_, handle(std::move(request)));
      }
      const auto hung_up = std::make_shared<bool>(false);
      if (response.later) watch_for_hang_up(stream, hung_up);
      while (response.later) {
        if (std::optional<Response> ready = response.later()) {
          ready->headers.merge(response.headers);
          response = std::move(*ready);
          stream.socket().cancel();
        } else {
          co_await news_.async_wait(asio::as_tuple);
          if (*hung_up) co_return;
        }
      }
      if (response.minds_hang_up) watch_for_hang_up(stream, hung_up);
      keep_alive = keep_alive && !response.next;
      co_await send(stream, std::move(response), keep_alive, *hung_up);
      if (failure) co_await drain(stream);
    }
  }

  // It only peeks, since a byte that comes belongs to the client's next request.
  void watch_for_hang_up(beast::tcp_stream& stream, const std::shared_ptr<bool>& hung_up) {
    const auto byte = std::make_shared<char>();
    stream.socket().async_receive(asio::buffer(byte.get(), 1), tcp::socket::message_peek,
                                  [this, byte, hung_up](beast::error_code failure, std::size_t) {
                                    if (!failure || failure == asio::error::operation_aborted) return;
                                    *hung_up = true;
                                    news_.cancel();
                                    wake_crowd();
                                  });
  }

  awaitable<void> send(beast::tcp_stream& stream, Response response, bool keep_alive, const bool& hung_up) {
    beast::http::response<beast::http::string_body> message;
    message.result(response.status);
    message.keep_alive(keep_alive);
    message.set("Content-Type", response.content_type);
    for (const auto& [name, value] : response.headers) message.set(name, value);
    message.body() = std::move(response.body);
    if (!response.next) message.prepare_payload();  // A stream has no length: it ends with its connection.
    stream.expires_after(kPatience);
    co_await beast::http::async_write(stream, message);
    if (!response.next) co_return;

    std::uint64_t beats_seen = beats_;
    while (std::optional<std::string> news = response.next()) {
      if (hung_up) co_return;
      if (std::exchange(beats_seen, beats_) != beats_) *news += ":\n\n";
      if (news->empty()) {
        co_await (response.in_a_crowd ? crowd_news_ : news_).async_wait(asio::as_tuple);
        continue;
      }
      stream.expires_after(kPatience);
      co_await asio::async_write(stream, asio::buffer(*news));
      // Looking again at once would find a token more each time, and give each a write of its own.
      if (response.in_a_crowd && crowd_has_news_ && news->size() < kBacklogBytes)
        co_await crowd_news_.async_wait(asio::as_tuple);
    }
  }

  // Closing with unread bytes would reset the connection before the client has read our refusal.
  static awaitable<void> drain(beast::tcp_stream& stream) {
    stream.socket().shutdown(tcp::socket::shutdown_send);
    stream.expires_after(std::chrono::seconds(2));
    std::string ignored(1 << 16, '\0');
    while (true) co_await stream.async_read_some(asio::buffer(ignored));
  }

  Handler handler_;
  Screen screen_;
  std::array<int, 2> connections_{};  // Those of strangers and viewers, and then the trusted ones.
  std::uint64_t beats_ = 0;
  std::atomic<bool> wake_posted_ = false;
  asio::io_context io_{1};
  tcp::acceptor acceptor_{io_};
  asio::signal_set signals_{io_};
  // These timers never fire. Cancelling one wakes the streams that wait on it.
  asio::steady_timer news_{io_, asio::steady_timer::time_point::max()};
  asio::steady_timer crowd_news_{io_, asio::steady_timer::time_point::max()};
  std::atomic<bool> crowd_has_news_ = false;
  std::chrono::steady_clock::time_point crowd_told_at_;
  asio::thread_pool handlers_{kHandlerThreads};
};

Server::Server(int port, bool on_the_network) : loop_(std::make_unique<Loop>(port, on_the_network)) {}
Server::~Server() = default;

int Server::port() const {
  return loop_->port();
}
void Server::stop_on_signals() {
  loop_->stop_on_signals();
}
void Server::run(Handler handler, Screen screen) {
  loop_->run(std::move(handler), std::move(screen));
}
void Server::stop() {
  loop_->stop();
}
void Server::wake_crowd() {
  loop_->wake_crowd();
}
void Server::wake_streams() {
  loop_->wake_streams();
}

}  // namespace seeit::http
