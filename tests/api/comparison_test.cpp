#include "fixtures/tiny_app.h"

namespace seeit {
namespace {

Json comparing(const std::vector<std::string>& models) {
  Json turns = Json::array();
  for (const std::string& model : models) {
    turns.push_back({{"model", model},
                     {"dials", {{"max_tokens", 20}}},
                     {"aside", {{"kind", "models"}, {"group", 1}, {"column", turns.size()}}}});
  }
  return {{"question", "Hello"}, {"turns", turns}};
}

class Comparing : public testing::Test {
 protected:
  // Gives the comparison's last event.
  Json settled() {
    while (loop_.run_once() != Clock::time_point::max()) continue;
    return wall_.events("compare").back();
  }
  std::string in_use() const { return wall_.app.model()->source; }

  TinyModels models_ = tiny_models();
  MainLoop loop_;
  TinyApp wall_{models_, &loop_};
};

TEST_F(Comparing, TheModelInUseGoesFirstAndComesBackWhateverAnotherDoes) {
  wall_.post("/api/compare", comparing({"gpt2", "missing", "qwen3"}));
  const Json last = settled();
  EXPECT_EQ(last["running"], false);
  const Answer first = wall_.ended(last["turns"][0]["answer"]);
  const Answer second = wall_.ended(last["turns"][1]["answer"]);
  EXPECT_EQ(std::tuple(first.model.name, first.aside->column, first.length()), std::tuple("qwen3", 2, 20));
  EXPECT_EQ(std::tuple(second.model.name, second.aside->column, second.length()), std::tuple("gpt2", 0, 20));
  EXPECT_EQ(first.seed, second.seed);
  EXPECT_EQ(last["turns"][2]["error"], "There is no model missing.");
  EXPECT_EQ(in_use(), "qwen3");
  EXPECT_FALSE(wall_.app.session.shown());
}

TEST_F(Comparing, StoppedAtAnyMomentItPutsTheFirstModelBack) {
  int stops_on_the_other_model = 0;
  for (int steps = 0; steps < 60; steps += 3) {
    wall_.post("/api/clear");
    wall_.post("/api/compare", comparing({"qwen3", "gpt2"}));
    for (int step = 0; step < steps; ++step) loop_.run_once();
    stops_on_the_other_model += int(in_use() == "gpt2");
    wall_.post("/api/compare/stop");
    const Json last = settled();
    EXPECT_EQ(std::pair(in_use(), last["running"].get<bool>()), std::pair(std::string("qwen3"), false))
        << steps;
    for (const Json& turn : last["turns"])
      EXPECT_NE(turn["answer"].is_null(), turn["error"].is_null()) << steps;
  }
  EXPECT_GT(stops_on_the_other_model, 3);
}

TEST_F(Comparing, StopCancelsALoadThatIsUnderWay) {
  wall_.loads_slowly = true;
  wall_.post("/api/compare", comparing({"qwen3", "gpt2"}));
  EXPECT_EQ(settled()["running"], true);
  EXPECT_EQ(wall_.awaited(wall_.send("/api/compare", comparing({"gpt2"}))).status, 409);
  wall_.post("/api/compare/stop");
  EXPECT_EQ(settled()["turns"][1]["error"], "Stopped before its turn.");
  EXPECT_FALSE(wall_.app.status().is_loading());
  EXPECT_TRUE(wall_.app.jobs.list().empty());
}

TEST_F(Comparing, ANewConversationEndsItAndHearsNothingOfIt) {
  wall_.loads_slowly = true;
  wall_.post("/api/compare", comparing({"gpt2"}));
  settled();
  wall_.finish_loading();
  wall_.loads_slowly = false;
  wall_.post("/api/clear");
  while (loop_.run_once() != Clock::time_point::max()) continue;
  EXPECT_EQ(in_use(), "qwen3");
  EXPECT_TRUE(wall_.events("compare").empty() && wall_.events("answer").empty());
}

TEST_F(Comparing, NoRouteStartsADownloadThatNeedsConsent) {
  wall_.download = 250'000'000;
  for (const auto& [path, body] : {std::pair("/api/compare", comparing({"qwen3", "gpt2"})),
                                   {"/api/model", {{"name", "gpt2"}}},
                                   {"/api/model/use", {{"name", "gpt2"}}}}) {
    const JsonReply refusal = wall_.awaited(wall_.send(path, body));
    EXPECT_EQ(refusal.status, 428) << path;
    EXPECT_EQ(Json::parse(refusal.text)["error"], "gpt2 is a download of 250 MB.");
  }
  EXPECT_EQ(in_use(), "qwen3");
}

}  // namespace
}  // namespace seeit
