// Whatever else goes on, a result is that of a fresh engine of the variant that it names, bit for bit.
#include <random>

#include "fixtures/tiny_app.h"

namespace seeit {
namespace {

// Takes random steps on one wall, and waits for nothing, so that all its work overlaps.
class MixedWork : public testing::TestWithParam<std::tuple<bool, unsigned>> {
 protected:
  struct Sent {
    ModelChoice variant;  // The one in use when the request was sent.
    std::string path;
    Json body;
    std::optional<ApiReply> reply;  // Unset once its caller has left.
  };

  int below(std::size_t count) { return static_cast<int>(dice_() % count); }

  // Texts have long starts in common, so that they share pages of the KV cache.
  std::string text() {
    std::string text;
    for (int sentences = 1 + below(4); sentences > 0; --sentences)
      text += std::array{"The-cat-sat-on-the-mat. ", "A-dog-ran-off! "}.at(below(2));
    return text + "So";
  }

  void switch_variant() {
    in_use_ = {below(2) == 0 ? "qwen3" : "gpt2", static_cast<Precision>(below(2))};
    wall_.post("/api/model",
               {{"name", in_use_.name}, {"precision", name_in(kPrecisionNames, *in_use_.precision)}});
  }

  void ask() {
    const Json body = {
        {"question", text()}, {"seed", below(3)}, {"dials", {{"temperature", 1}, {"max_tokens", 12}}}};
    answers_.emplace(wall_.post("/api/answers", body)["id"], Sent{in_use_, "/api/answers", body});
  }

  void start_reading() {
    Json body = {{"text", text()}, {"answer", "cat"}};
    const std::string path = std::array{"/api/score", "/api/why", "/api/diff", "/api/diff"}.at(below(4));
    if (path == "/api/diff")
      body.update(below(2) == 0 ? Json{{"other_text", text()}} : Json{{"other_precision", "full"}});
    readings_.push_back({in_use_, path, body, wall_.send(path, body)});
  }

  void look_at_an_answer() {
    const std::string path =
        fmt::format("/api/answers/{}/{}", std::next(answers_.begin(), below(answers_.size()))->first,
                    std::array{"inspect", "lens", "why"}.at(below(3)));
    const Json body = {{"position", below(2)}};
    looks_.push_back({in_use_, path, body, wall_.send(path, body)});
  }

  void cancel_something() {
    const std::vector<Jobs::Listed> jobs = wall_.app.jobs.list();
    const int which = below(3);
    const int among = below(1000);
    if (which == 0 && !jobs.empty())
      wall_.post(fmt::format("/api/jobs/{}/stop", jobs[among % jobs.size()].id));
    if (which == 1 && !readings_.empty()) readings_.back().reply.reset();
    if (which == 2) wall_.post(fmt::format("/api/answers/{}/stop", answers_.rbegin()->first));
  }

  // A request that was stopped, or that came too soon or on another variant, is refused.
  std::optional<Json> result_of(const Sent& sent) {
    if (!sent.reply) return std::nullopt;
    const JsonReply reply = wall_.awaited(*sent.reply);
    EXPECT_LT(reply.status, 500) << reply.text;
    return reply.status == 200 ? std::optional(figures_in(Json::parse(reply.text))) : std::nullopt;
  }

  static Json figures_in(Json reply) {
    for (const char* name : {"ms", "ms_left", "progress"}) reply.erase(name);
    return reply;
  }

  TinyModels models_ = tiny_models();
  MainLoop loop_;
  TinyApp wall_{models_, std::get<0>(GetParam()) ? &loop_ : nullptr};
  std::mt19937 dice_{std::get<1>(GetParam())};
  ModelChoice in_use_;
  std::map<AnswerId, Sent> answers_;
  std::vector<Sent> readings_;
  std::vector<Sent> looks_;
};

TEST_P(MixedWork, EveryResultIsThatOfAFreshEngine) {
  switch_variant();
  ask();
  for (int step = 0; step < 80; ++step) {
    const int act = below(12);
    if (act == 0) switch_variant();
    if (act >= 1 && act <= 3) ask();
    if (act >= 4 && act <= 6) start_reading();
    if (act >= 7 && act <= 9) look_at_an_answer();
    if (act >= 10) cancel_something();
    for (int round = below(6); round > 0; --round) wall_.go_on();
    // On threads the model may lag far behind, and there is a limit to the jobs of one kind.
    while (wall_.app.jobs.list().size() > 6) wall_.go_on();
    if (step % 8 == 0) wall_.ended(answers_.rbegin()->first);
  }

  MainLoop fresh_loop;
  int compared = 0;
  for (const Sent& sent : readings_) {
    const std::optional<Json> result = result_of(sent);
    if (!result) continue;
    EXPECT_EQ(*result, figures_in(TinyApp(models_, &fresh_loop, sent.variant).post(sent.path, sent.body)))
        << sent.path << sent.body;
    ++compared;
  }
  for (const auto& [id, sent] : answers_) {
    TinyApp fresh(models_, &fresh_loop, sent.variant);
    const Answer expected = fresh.ended(fresh.post(sent.path, sent.body)["id"]);
    const Answer found = wall_.ended(id);
    EXPECT_EQ(found.model.identity(), expected.model.identity());
    for (int at = 0; at < found.length(); ++at) {
      EXPECT_EQ(std::pair(found.tokens[at]->id, found.tokens[at]->p),
                std::pair(expected.tokens.at(at)->id, expected.tokens.at(at)->p));
    }
    const std::string own = fmt::format("/api/answers/{}/", id);
    for (const Sent& look : looks_) {
      const std::optional<Json> result = look.path.starts_with(own) ? result_of(look) : std::nullopt;
      if (!result) continue;
      EXPECT_EQ(*result, figures_in(fresh.post("/api/answers/1/" + look.path.substr(own.size()), look.body)))
          << look.path;
      ++compared;
    }
  }
  EXPECT_GT(compared, 8);
}

INSTANTIATE_TEST_SUITE_P(OnALoopAndOnThreads, MixedWork,
                         testing::Combine(testing::Bool(), testing::Range(1U, 4U)));

}  // namespace
}  // namespace seeit
