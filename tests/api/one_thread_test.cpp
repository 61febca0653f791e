// The API as a WebAssembly module would use it: no HTTP, no thread of its own, and no waiting.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include "api/router.h"
#include "fixtures/tiny_model.h"

namespace seeit {
namespace {

// Linux lists a process's threads there. Elsewhere only the threads that publish events are checked.
std::ptrdiff_t thread_count() {
  std::error_code absent;
  return std::distance(fs::directory_iterator("/proc/self/task", absent), {});
}

class OneThread : public testing::Test {
 protected:
  OneThread() { app_.use_engine(model_.engine({.loop = &loop_})); }

  ApiReply send(std::string_view method, const std::string& path, const Json& body = Json::object()) {
    return router_.respond({.method = method, .path = path, .body = dump(body)});
  }

  JsonReply awaited(const ApiReply& sent) {
    if (const auto* now = std::get_if<JsonReply>(&sent)) return *now;
    std::optional<JsonReply> reply;
    while (!(reply = std::get<LaterReply>(sent).take())) loop_.run_once();
    return *reply;
  }

  Json call(std::string_view method, const std::string& path, const Json& body = Json::object()) {
    const JsonReply reply = awaited(send(method, path, body));
    EXPECT_LT(reply.status, 300) << reply.text;
    EXPECT_EQ(thread_count(), threads_at_start_);
    return Json::parse(reply.text);
  }

  // Runs the loop until an event of this type comes. The loop must have work to do until then.
  Json run_until(
      std::string_view type,
      const std::function<bool(const Json&)>& wanted = [](const Json&) { return true; }) {
    for (bool idle = false;; idle = loop_.run_once() == Clock::time_point::max()) {
      for (const auto& event : log_.after(seen_, 1000)) {
        seen_ = event->number;
        if (Json json = Json::parse(event->json); json["type"] == type && wanted(json)) return json;
      }
      if (idle) throw Error("The loop has nothing to do, and no {} event has come.", type);
    }
  }

  std::ptrdiff_t threads_at_start_ = thread_count();
  std::thread::id this_thread_ = std::this_thread::get_id();
  TinyModel model_;
  MainLoop loop_;
  EventLog log_{[this] { EXPECT_EQ(std::this_thread::get_id(), this_thread_); }};
  App app_{model_.folder() / "seeit.db", log_, {.loop = &loop_}};
  Router router_{app_};
  std::uint64_t seen_ = 0;
};

TEST_F(OneThread, AsksStopsExploresAndSaves) {
  call("POST", "/api/answers", {{"question", "Hello"}, {"dials", {{"temperature", 1}, {"max_tokens", 300}}}});
  run_until("token", [](const Json& event) { return event["position"] == 4; });
  call("POST", "/api/answers/1/stop");
  EXPECT_EQ(run_until("end")["ending"]["stop"], "stopped");
  const Json answer = call("GET", "/api/answers/1");
  EXPECT_LT(answer["length"], 10);

  const Json nodes = call("POST", "/api/answers/1/explore", {{"position", 2}, {"rounds", 2}})["nodes"];
  EXPECT_EQ(nodes.front()["p"], answer["tokens"][2]["top"][0]["p"]);
  EXPECT_FALSE(nodes.back()["parent"].is_null());

  call("POST", "/api/clear");
  EXPECT_EQ(call("GET", "/api/conversations/1/answers/1"), answer);
  call("POST", "/api/conversations/1/open");
  EXPECT_EQ(call("POST", "/api/answers/1/inspect", {{"position", 3}})["matches_stored"], true);
}

TEST_F(OneThread, RunsItsBackgroundWorkInSteps) {
  call("POST", "/api/answers", {{"question", "Hello"}, {"dials", {{"temperature", 1}, {"max_tokens", 3}}}});
  run_until("end");
  const auto is_finished = [](const Json& event) { return event["finished"] == true; };
  call("POST", "/api/answers/1/tally", {{"position", 1}, {"samples", 12}, {"tokens", 3}});
  EXPECT_EQ(run_until("tally", is_finished)["done"], 12);
  call("POST", "/api/probe", {{"longest", 128}});
  EXPECT_EQ(run_until("probe", is_finished)["points"].size(), 6);
}

const Json kLongWhy = {{"text", "One. Two. " + std::string(300, 'x')}, {"answer", "Three"}, {"raw", true}};

TEST_F(OneThread, AJobWhoseCallerHasLeftEndsWithinAPass) {
  std::optional<ApiReply> pending = send("POST", "/api/why", kLongWhy);
  for (int turn = 0; turn < 2; ++turn) loop_.run_once();
  EXPECT_EQ(call("GET", "/api/jobs")["jobs"].size(), 1U);
  pending.reset();
  for (int turn = 0; turn < 2; ++turn) loop_.run_once();
  EXPECT_EQ(loop_.run_once(), Clock::time_point::max());
  EXPECT_EQ(call("GET", "/api/jobs")["jobs"].size(), 0U);
}

TEST_F(OneThread, ADiffHoldsUpNeitherAnAnswerNorItsOwnStop) {
  const ApiReply pending = send("POST", "/api/diff", kLongWhy);
  loop_.run_once();
  call("POST", "/api/answers", {{"question", "Hello"}, {"dials", {{"max_tokens", 5}}}});
  run_until("end");
  const Json job = call("GET", "/api/jobs")["jobs"].at(0);
  EXPECT_EQ(job["kind"], "/api/diff");
  call("POST", fmt::format("/api/jobs/{}/stop", dump(job["id"])));
  EXPECT_EQ(awaited(pending).status, 409);
}

// These tests link all of the core, and nothing of the native program.
TEST(Core, DoesNotLinkCurl) {
  EXPECT_EQ(dlsym(RTLD_DEFAULT, "curl_easy_init"), nullptr);
}

}  // namespace
}  // namespace seeit
