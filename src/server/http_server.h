#pragma once

#include <functional>
#include <memory>

#include "server/http.h"

namespace seeit::http {

// An HTTP server, on loopback unless it is to be on the network. One thread serves every connection, so an
// open stream costs a socket and no thread.
class Server {
 public:
  // Runs on a pool of threads, and may block.
  using Handler = std::function<Response(const Request&)>;

  // Sees a request before its body is read, and says how large that may be. It must not block.
  using BodyLimit = std::function<std::size_t(const Request&)>;

  // Port 0 takes any free one. Throws if the port is busy.
  Server(int port, bool on_the_network);
  ~Server();

  int port() const;
  // Returns on Ctrl-C or SIGTERM, once no handler is running.
  void run(Handler handler, BodyLimit body_limit);
  // Makes every stream look for news. Any thread may call it, and it returns at once.
  void wake_streams();
  // The same for those in a crowd.
  void wake_crowd();
  void stop();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace seeit::http
