#include "session/setup_keeper.h"

#include "book/asking.h"
#include "engine/ban_watch.h"
#include "format/rules.h"
#include "sampling/dials_json.h"
#include "sampling/presets.h"
#include "session/token_words.h"

namespace seeit {
namespace {

constexpr const char* kInCharacter =
    "You are {{char}}. Write {{char}}'s next reply to {{user}}, in character. Keep it short.";

ChatSetup without_private_text(const ChatSetup& setup) {
  ChatSetup plain;
  plain.dials = setup.dials;
  plain.dials.cfg_negative_prompt.clear();
  plain.dials.drop_format();
  plain.words = setup.words;
  plain.seed = setup.seed;
  plain.reading = setup.reading;
  return plain;
}

}  // namespace

// The revisions start from the time, so that they go on rising for a tab that outlives a restart.
SetupKeeper::SetupKeeper(Session& session, NameOfFile name_of_file)
    : session_(session),
      name_of_file_(std::move(name_of_file)),
      state_{.revision = static_cast<std::uint64_t>(now_ms())} {}

SetupState SetupKeeper::state() const {
  const Lock lock(mutex_);
  return state_;
}

ChatSetup SetupKeeper::changed(ChatSetup setup, const SetupChange& change) const {
  if (change.reset) setup = {};
  if (change.dials) {
    if (engine_ && engine_->info().vocabulary > 0)
      require_known_tokens(*change.dials, engine_->info().vocabulary);
    if (change.dials->has_format() && !change.dials->has_the_format_of(setup.dials))
      rules_for(*change.dials, {}, nullptr);
    require_sound_bans(*change.dials);
    setup.dials = *change.dials;
    if (change.preset || std::ranges::count(usual_presets(), setup.dials, &Preset::dials) > 0)
      setup.preset = change.preset;
    setup.words = engine_ ? words_in(setup.dials, engine_->tokenizer()) : TokenWords();
  }
  if (change.seed) setup.seed = change.seed == -1 ? std::nullopt : std::optional(choose_seed(change.seed));
  if (change.system || change.usual_system) setup.system = change.usual_system ? std::nullopt : change.system;
  setup.thinking = change.thinking.value_or(setup.thinking);
  setup.raw = change.raw.value_or(setup.raw);
  setup.reading = change.reading.value_or(setup.reading);
  setup.book = change.book.value_or(setup.book);
  if (change.edits) std::tie(setup.edits, setup.edited_model) = std::pair(*change.edits, weights_in_use());
  return setup;
}

SetupState SetupKeeper::change(const SetupChange& change) {
  const Lock lock(mutex_);
  ChatSetup setup = changed(state_.chosen, change);
  state_.client_edits = change.client_edits.value_or(state_.client_edits);
  take(std::move(setup));
  if (!before_lesson_) session_.keep_setup(state_.chosen);
  return state_;
}

SetupState SetupKeeper::prepare_next_chat(const SetupChange& change) {
  const Lock lock(mutex_);
  state_.next_chat = changed(state_.next_chat.value_or(state_.chosen), change);
  take(state_.chosen);
  return state_;
}

void SetupKeeper::start_new_chat() {
  const Lock lock(mutex_);
  // This comes first, so that a page which hears of the new chat has its set-up already.
  const bool is_prepared = state_.next_chat && !before_lesson_;
  if (is_prepared || !state_.chosen.edits.off.empty() || !state_.chosen.edits.steers.empty()) {
    ChatSetup setup = is_prepared ? *std::exchange(state_.next_chat, std::nullopt) : state_.chosen;
    setup.edits = {};  // They never reach another conversation.
    take(std::move(setup));
  }
  session_.clear();
}

bool SetupKeeper::make_way_for_client() {
  const Lock lock(mutex_);
  const bool made_way = session_.make_way_for_client();
  if (session_.newest()) return made_way;
  ChatSetup plain = without_private_text(state_.chosen);
  // The user's own set-up comes back with the next new chat.
  if (!state_.next_chat && !before_lesson_ && setup_record(plain) != setup_record(state_.chosen))
    state_.next_chat = state_.chosen;
  take(std::move(plain));
  session_.keep_setup(state_.chosen);
  return made_way;
}

void SetupKeeper::keep_with_conversation() {
  const Lock lock(mutex_);
  session_.keep_setup(state_.chosen);
}

void SetupKeeper::open(ConversationId id) {
  const Lock lock(mutex_);
  if (!session_.open(id)) return;
  put_lesson_away();
  if (std::optional<ChatSetup> stored = session_.stored_setup()) return take(*std::move(stored));
  if (const std::optional<Answer> last = session_.shown()) take(setup_after(*last));
}

// For a conversation with no set-up of its own: one from an earlier version, a script, a client or an import.
ChatSetup SetupKeeper::setup_after(const Answer& last) const {
  ChatSetup setup = state_.chosen;
  setup.edits = {};
  if (last.is_from_client()) return without_private_text(setup);
  if (last.is_imported()) {
    // The file says who speaks, and nothing about the rest.
    const Play theirs = last.setup->play.value_or(Play());
    Play& play = setup.book.play ? *setup.book.play : setup.book.play.emplace();
    play.character = theirs.character;
    play.greeting = theirs.greeting;
    if (theirs.user != Play().user) play.user = theirs.user;
    setup.reading = true;
    return setup;
  }
  setup.dials = last.dials;
  const bool knows_its_ids = engine_ && last.model.plain().may_be(variant_of(engine_->info()));
  setup.words = knows_its_ids ? words_in(last.dials, engine_->tokenizer()) : TokenWords();
  if (!last.is_chat()) return setup;
  setup.book = *last.setup;
  setup.book.inserts.clear();
  setup.system = last.question.system.value_or("");
  if (setup.system == usual_system(setup.book)) setup.system.reset();
  setup.thinking = last.question.thinking;
  setup.reading = setup.book.play && setup.book.play->character;
  return setup;
}

void SetupKeeper::use_model(std::shared_ptr<const Engine> engine, std::optional<std::string> usual_system) {
  const Lock lock(mutex_);
  const std::string before = weights_in_use();
  engine_.swap(engine);
  if (weights_in_use() != before) state_.client_edits = {};
  if (!engine_) return;
  models_system_ = std::move(usual_system);
  take(state_.chosen);
}

void SetupKeeper::look_for_files() {
  const Lock lock(mutex_);
  take(state_.chosen);
}

void SetupKeeper::play_lesson(LessonPlace place, bool detour) {
  const Lock lock(mutex_);
  if (!before_lesson_) {
    before_lesson_ = state_.chosen;
    chat_before_lesson_ = session_.id();
  }
  const bool goes_on = lesson_ && (detour || lesson_->place.name == place.name);
  LessonInPlay next = goes_on ? *lesson_ : LessonInPlay();
  if (goes_on && !next.back && next.place.name != place.name) {
    next.back = next.place;
    next.back_to = session_.id();
  }
  next.place = std::move(place);
  session_.events().lesson(lesson_ = std::move(next));
}

ConversationId SetupKeeper::keep_lesson_report(ConversationId id) {
  const Lock lock(mutex_);
  if (!lesson_) return id;
  lesson_->report = lesson_->report.value_or(id);
  session_.events().lesson(lesson_);
  return *lesson_->report;
}

void SetupKeeper::end_lesson(const std::function<void()>& on_leaving) {
  const Lock lock(mutex_);
  if (!before_lesson_) return;
  if (lesson_ && lesson_->back) {
    reopen(lesson_->back_to, on_leaving);
    return session_.events().lesson(lesson_ = LessonInPlay{*lesson_->back, lesson_->report});
  }
  put_lesson_away();
  if (reopen(chat_before_lesson_, on_leaving)) session_.keep_setup(state_.chosen);
}

// False if it has been deleted meanwhile, or another copy of the program has it open.
bool SetupKeeper::reopen(std::optional<ConversationId> id, const std::function<void()>& on_leaving) {
  if (session_.id() == id) return true;
  on_leaving();
  session_.clear();
  try {
    if (id) session_.open(*id);
    return true;
  } catch (const Error&) {
    return false;
  }
}

// Empty unless the model can be edited.
std::string SetupKeeper::weights_in_use() const {
  return engine_ && engine_->model() != nullptr ? variant_of(engine_->info()).weights() : "";
}

void SetupKeeper::put_lesson_away() {
  if (!before_lesson_) return;
  take(*std::exchange(before_lesson_, std::nullopt));
  session_.events().lesson(lesson_ = std::nullopt);
}

Bookmark SetupKeeper::bookmark() const {
  const Lock lock(mutex_);
  return {session_.id(), state_.chosen, lesson_, chat_before_lesson_, before_lesson_};
}

void SetupKeeper::return_to(Bookmark bookmark) {
  const Lock lock(mutex_);
  if (bookmark.conversation) session_.open(*bookmark.conversation);
  take(std::move(bookmark.setup));
  before_lesson_ = std::move(bookmark.before_lesson);
  chat_before_lesson_ = bookmark.chat_before_lesson;
  if (bookmark.lesson) session_.events().lesson(lesson_ = std::move(bookmark.lesson));
}

// A preset's prompts bring their own instructions.
std::string SetupKeeper::usual_system(const Setup& book) const {
  if (book.play && book.play->prompts) return "";
  return book.play && book.play->character ? kInCharacter : models_system_.value_or("");
}

// The chosen dials keep their first model's ids, so that a switch there and back loses no word.
void SetupKeeper::take(ChatSetup setup) {
  SetupState next{.revision = state_.revision + 1,
                  .dials = setup.dials,
                  .system = setup.system.value_or(usual_system(setup.book)),
                  .next_chat = std::move(state_.next_chat),
                  .client_edits = std::move(state_.client_edits)};
  if (setup.edited_model == weights_in_use()) {
    next.edits = setup.edits;
  } else if (engine_ && !setup.edits.empty()) {
    next.notices.push_back(fmt::format("This chat's edits ({}) are for another model, so they are not used.",
                                       setup.edits.summary()));
  }
  if (engine_) {
    CarriedDials carried = carry_tokens_over(setup.dials, setup.words, engine_->tokenizer());
    next.dials = std::move(carried.dials);
    if (carried.notice) next.notices.push_back(*carried.notice);
  }
  const std::map<std::string, std::string> known = std::exchange(setup.file_names, {});
  for (const std::string& id : setup.book.play.value_or(Play()).files()) {
    const std::optional<std::string> name = name_of_file_(id);
    setup.file_names[id] = name.value_or(known.contains(id) ? known.at(id) : id);
    if (!name) next.missing_files.push_back({id, setup.file_names[id]});
  }
  next.chosen = std::move(setup);
  state_ = std::move(next);
  session_.events().setup(state_);
}

}  // namespace seeit
