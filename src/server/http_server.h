#pragma once

#include <functional>
#include <memory>

#include "server/http.h"

namespace seeit::http {

// An HTTP server on loopback. One thread serves every connection, so an open stream costs a socket and no
// thread.
class Server {
 public:
  // Runs on a pool of threads, and may block.
  using Handler = std::function<Response(const Request&)>;

  // Sees a request before its body is read, and says whether that may be as large as a file. It must not
  // block.
  using TakesFile = std::function<bool(const Request&)>;

  // Port 0 takes any free one. Throws if the port is busy.
  explicit Server(int port);
  ~Server();

  int port() const;
  // Returns on Ctrl-C or SIGTERM, once no handler is running.
  void run(Handler handler, TakesFile takes_file);
  // Makes every stream look for news. Any thread may call it, and it returns at once.
  void wake_streams();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace seeit::http
