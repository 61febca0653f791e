#pragma once

#include "api/router.h"
#include "browser/bookmark_keeper.h"
#include "browser/browser_models.h"
#include "browser/host.h"

namespace seeit {

// The whole product on one main loop. The host fetches models, and keeps what is stored.
class BrowserProgram {
 public:
  BrowserProgram();

  // Gives the status, the type and the body. If a job works on the reply, it gives nothing, and the host's
  // "reply" is called later with the same `id`.
  host::Strings respond(const std::string& id, const ApiRequest& request);
  // Stops the job that works on a reply which nobody waits for any more.
  void abandon(const std::string& id) { later_.erase(id); }
  // Does a short piece of work, and gives the milliseconds until the next is due, if any is.
  std::optional<double> work();

  // `wanted` names the files and the precision. The model in use stays if this throws.
  void load(const Json& wanted);
  // The host says how far it is with a model: a "name" with "done" and "total", an "error", or nothing.
  void report(const Json& news);
  // Ends the answers that are under way, and saves them.
  void close();

 private:
  static std::vector<Route> routes_without_a_room();
  void publish(decltype(ModelStatus::loader) loader);
  void send_events();
  void send_replies();

  MainLoop loop_;
  BrowserModels models_{loop_};
  EventLog events_;
  EventCursor cursor_{.log = &events_};
  App app_{database_path(), events_, {.loop = &loop_}};
  Router router_{app_, routes_without_a_room()};
  BookmarkKeeper bookmark_{app_};
  ModelStatus status_;
  std::map<std::string, LaterReply> later_;
};

}  // namespace seeit
