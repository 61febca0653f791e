#include "session/session.h"

#include <gtest/gtest.h>

#include "store/conversation_file.h"
#include "store/database.h"
#include "support/crypto.h"

namespace seeit {
namespace {

// Stands in for an engine: the test itself says what is written, and when.
struct Puppet : Control {
  Listener listener;
  bool stopped = false;
  std::optional<Ending> heard_end;

  void stop() override { stopped = true; }
  void set_pace(Pace) override {}
  void step() override {}

  void write(const std::string& text) {
    Token token;
    token.label = token.text = text;
    token.p = token.p_after = token.p_expected = 1;
    listener.on_token(token, {});
  }
  void end(const std::string& text) {
    write(text);
    listener.on_end({.text = text});
  }
};

// The session runs on a main loop, so nothing is saved in the background until the test lets it.
class SessionTest : public testing::Test {
 protected:
  ~SessionTest() override { fs::remove_all(folder_); }

  static Answer answer_to(const std::string& question, std::optional<AnswerId> parent = {}) {
    return {.parent = parent,
            .question = {.text = question},
            .setup = std::make_shared<seeit::Setup>(),
            .prompt_ids = {1}};
  }

  AnswerId begin(Answer answer, std::optional<std::optional<AnswerId>> after_shown = std::nullopt) {
    puppet_ = std::make_shared<Puppet>();
    Writing writing;
    writing.start = [puppet = puppet_](Listener listener) {
      puppet->listener = std::move(listener);
      return puppet;
    };
    writing.on_end = [puppet = puppet_](const Ending& ending) { puppet->heard_end = ending; };
    return session_.add(std::move(answer), session_.chat_to({}).epoch, std::move(writing), after_shown);
  }

  AnswerId write(Answer answer) {
    const AnswerId id = begin(std::move(answer));
    puppet_->end("Yes");
    loop_.run_once();
    while (session_.pace_of(id)) loop_.run_once();
    return id;
  }

  int events_of_type(std::string_view type) const {
    const auto events = log_.after(0, SIZE_MAX >> 1);
    return static_cast<int>(std::ranges::count_if(
        events, [&](const auto& event) { return Json::parse(event->json)["type"] == type; }));
  }

  fs::path folder_ = fs::temp_directory_path() / ("seeit-" + random_hex(8));
  ConversationStore store_{folder_ / "seeit.db"};
  MainLoop loop_;
  EventLog log_;
  std::vector<std::string> rescues_;
  Session session_{store_, log_, {.loop = &loop_, .on_rescue = [this](const std::string& news) {
                                    rescues_.push_back(news);
                                  }}};
  std::shared_ptr<Puppet> puppet_;
};

TEST_F(SessionTest, TheModelsThreadWritesNothingAndTheEndIsToldOnlyOnceItIsSaved) {
  const AnswerId id = begin(answer_to("Hi"));
  puppet_->write("Hel");
  puppet_->end("lo");
  EXPECT_EQ(store_.answer(1, id).length(), 0);
  EXPECT_EQ(events_of_type("token"), 2);
  EXPECT_EQ(events_of_type("end"), 0);
  EXPECT_FALSE(puppet_->heard_end);

  while (!puppet_->heard_end) loop_.run_once();
  EXPECT_EQ(events_of_type("end"), 1);
  EXPECT_EQ(store_.answer(1, id).length(), 2);
  EXPECT_EQ(store_.answer(1, id).ending->stop, Stop::kEnd);
}

TEST_F(SessionTest, WhatALockKeptOutIsSavedByTheTimer) {
  const AnswerId first = write(answer_to("Before"));
  SQLite::Database other = open_database(store_.database());
  other.exec("BEGIN IMMEDIATE");
  write(answer_to("During", first));
  EXPECT_EQ(store_.outline(1).answers.size(), 1);

  other.exec("COMMIT");
  for (auto due = loop_.run_once(); due != Clock::time_point::max(); due = loop_.run_once())
    std::this_thread::sleep_until(due);
  EXPECT_EQ(store_.answer(1, first + 1).ending->text, "Yes");
}

TEST_F(SessionTest, WhatCannotBeSavedAtTheEndGoesToAFileThatImports) {
  write(answer_to("Before"));
  SQLite::Database other = open_database(store_.database());
  other.exec("BEGIN IMMEDIATE");
  write(answer_to("During", 1));
  EXPECT_TRUE(session_.close());

  ASSERT_EQ(rescues_.size(), 1);
  const std::size_t begin = rescues_[0].find("It is in ") + 9;
  const fs::path file = rescues_[0].substr(begin, rescues_[0].find(", which") - begin);
  const Conversation rescued = read_conversation_file(read_json_file(file), "").conversation;
  EXPECT_EQ(rescued.history_to(rescued.shown),
            (std::vector<Message>{
                {"user", "Before"}, {"assistant", "Yes"}, {"user", "During"}, {"assistant", "Yes"}}));
}

TEST_F(SessionTest, AnEngineThatReportsAfterItsConversationHasGoneChangesNothing) {
  const AnswerId id = begin(answer_to("Old"));
  const auto late = puppet_;
  late->write("Half");
  session_.clear();
  EXPECT_TRUE(late->stopped);
  EXPECT_EQ(late->heard_end->detail, "A new conversation was started, which ended it.");

  session_.open(1);
  late->end("way");
  EXPECT_EQ(session_.answer(id).length(), 1);
  EXPECT_EQ(session_.answer(id).ending->text, "Half");
}

TEST_F(SessionTest, AnExperimentIsShownOnlyOnceItIsKept) {
  const AnswerId chat = write(answer_to("Chat"));
  Answer trial = answer_to("Trial");
  trial.aside = Aside{};
  const AnswerId aside = write(trial);
  EXPECT_EQ(session_.shown()->id, chat);
  EXPECT_EQ(store_.outline(1).onward_from({}), chat);

  EXPECT_EQ(session_.show(aside, false), aside);
  EXPECT_EQ(store_.outline(1).shown, aside);
  EXPECT_FALSE(store_.answer(1, aside).aside);
}

TEST_F(SessionTest, GoingOnwardFindsWhereTheChatWentLastAndStaysPutOnTheShownPath) {
  const AnswerId one = write(answer_to("1"));
  const AnswerId two = write(answer_to("2", one));
  const AnswerId retry = write(answer_to("2 again", one));
  const AnswerId three = write(answer_to("3", two));
  const AnswerId elsewhere = write(answer_to("1 again"));
  EXPECT_EQ(session_.shown()->id, elsewhere);
  EXPECT_EQ(session_.show(one, true), three);
  session_.show(retry, false);
  EXPECT_EQ(session_.show(one, true), retry);
}

TEST_F(SessionTest, OfTwoQuestionsAfterTheSameShownAnswerOnlyOneIsTaken) {
  const std::optional<AnswerId> shown = write(answer_to("1"));
  begin(answer_to("Twin", shown), shown);
  EXPECT_THROW(begin(answer_to("Twin", shown), shown), Error);
  EXPECT_EQ(session_.conversation().answers.size(), 2);
}

TEST_F(SessionTest, OldPromptsLeaveMemoryAndComeBackWhole) {
  const auto prompt = [](int number) { return std::string(1 << 20, 'x') + std::to_string(number); };
  for (int number = 1; number <= 40; ++number) {
    Answer request = answer_to(prompt(number));
    request.question.raw = true;
    request.origin = ClientOrigin{};
    write(std::move(request));
  }
  std::size_t held = 0;
  for (const auto& [id, answer] : session_.conversation().answers) held += answer.question.text.size();
  for (const auto& event : log_.after(0, SIZE_MAX >> 1)) held += event->json.size() / 4;
  EXPECT_LT(held, std::size_t{24} << 20);
  EXPECT_TRUE(session_.conversation().at(1).stored);
  EXPECT_EQ(session_.answer(1).question.text, prompt(1));
  EXPECT_EQ(session_.answer(1).tokens.size(), 1);
}

}  // namespace
}  // namespace seeit
