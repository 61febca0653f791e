#pragma once

#include <functional>
#include <memory>

#include "server/http.h"

namespace seeit::http {

// What a request may have, decided from its head.
struct Allowance {
  std::size_t body_bytes = 0;
  // Its connection is counted apart, so that a full room cannot shut the presenter out.
  bool trusted = false;
};

// An HTTP server, on loopback unless it is to be on the network. One thread serves every connection, so an
// open stream costs a socket and no thread.
class Server {
 public:
  // Runs on a pool of threads, and may block.
  using Handler = std::function<Response(const Request&)>;

  // Sees a request before its body is read. It runs on the one thread of all connections, so it must be
  // quick.
  using Screen = std::function<Allowance(const Request&)>;

  // Port 0 takes any free one. Throws if the port is busy.
  Server(int port, bool on_the_network);
  ~Server();

  int port() const;
  // From now on, Ctrl-C and SIGTERM are a stop(), even before run().
  void stop_on_signals();
  // Returns on stop(), once no handler is running.
  void run(Handler handler, Screen screen);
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
