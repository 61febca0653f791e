#include "api/asking_fields.h"

#include "api/study_fields.h"

#include "conversation/answer_json.h"

namespace seeit {
namespace {

constexpr int kMaxDelayMs = 60'000;

std::string leash_setting(const Call& call) {
  return "leash for " + call.engine().info().name;
}

Leash leash_in_use(const Call& call) {
  try {
    return saved_leash(call).value_or(kUsualLeash);
  } catch (const Error&) {
    return kUsualLeash;  // The wall says that the database cannot be read, and goes on.
  }
}

}  // namespace

AskingFields::AskingFields(const Call& call) : call_(call) {
  call.model();  // A missing model is reported before anything else.
  if (const auto id = optional_field<AnswerId>(call.body, "beside")) beside_ = call.app.session.answer(*id);
  if (!field(call.body, "use_setup", false)) return;
  setup_ = call.app.setups.state();
  shown_ = call.app.session.shown();
}

bool AskingFields::chats() const {
  return call_.engine().info().chats && !(setup_ && setup_->chosen.raw);
}

// A question that is asked again stays raw, unless the request says otherwise.
bool AskingFields::usually_raw() const {
  if (setup_ && setup_->chosen.raw && call_.engine().info().chats) return true;
  return beside_ && beside_->question.raw;
}

Asking AskingFields::asking(const std::optional<std::string>& question) const {
  const Json& body = call_.body;
  const std::optional<std::string> usual = beside_ ? beside_->question.text : question;
  Asking asking{
      .question = {.text = usual ? field(body, "question", *usual) : field<std::string>(body, "question"),
                   .raw = field(body, "raw", usually_raw())},
      .parent = optional_field<AnswerId>(body, "parent")};
  const bool alone = field(body, "alone", false);
  if (int(asking.parent.has_value()) + int(beside_.has_value()) + int(alone) > 1)
    throw Error(R"(Give only one of "parent", "beside" and "alone".)");
  if (beside_) {
    asking.parent = beside_->parent;
    asking.retries = beside_->id;
  } else if (setup_ && !alone && !asking.parent) {
    if (shown_ && shown_->is_chat()) asking.parent = shown_->id;
    if (member(body, "aside").is_null())
      asking.after_shown.emplace(shown_ ? std::optional(shown_->id) : std::nullopt);
  }
  if (setup_ && !chats() && !(beside_ && !beside_->aside)) asking.parent.reset();
  take_book(asking);
  return asking;
}

// A base model only continues the question, so of the set-up it gets no more than the size of the context.
void AskingFields::take_book(Asking& asking) const {
  const Json& body = call_.body;
  const ModelInfo& info = call_.engine().info();
  if (setup_ && chats()) {
    asking.setup = setup_->chosen.book;
    asking.question.thinking = info.thinks && setup_->chosen.thinking;
    if (!trim(setup_->system).empty()) asking.question.system = setup_->system;
  } else if (setup_) {
    asking.setup.context = setup_->chosen.book.context;
    asking.setup.answer_room = setup_->chosen.book.answer_room;
  }
  if (auto system = optional_field<std::string>(body, "system")) asking.question.system = std::move(system);
  asking.question.thinking = field(body, "thinking", asking.question.thinking);
  const bool has_book = !member(body, "book").is_null();
  if (has_book) asking.setup = read_own_setup(member(body, "book"));
  using enum ImportedFiles::IfMissing;
  if (asking.setup.play)
    asking.cast = call_.app.files.cast_of(*asking.setup.play, has_book ? kRefuse : kLeaveOut);
}

Dials AskingFields::dials(const Dials& fallback) const {
  return call_.dials_or(setup_ ? setup_->dials : fallback);
}

Settings AskingFields::settings(const Dials& fallback) const {
  const Json& body = call_.body;
  Settings settings{.dials = dials(fallback),
                    .seed = optional_field<std::int64_t>(body, "seed"),
                    .pace = pace_in(call_),
                    .aside = read_aside(member(body, "aside"))};
  if (!settings.seed && setup_) settings.seed = setup_->chosen.seed;
  if (const Json& leash = member(body, "leash"); !leash.is_null()) {
    settings.leash = read_leash(leash);
  } else if (setup_) {
    settings.leash = leash_in_use(call_);
  }
  return settings;
}

// A base model cannot take part in a chat, so while one is shown its texts stand aside.
Settings AskingFields::settings_for_question() const {
  Settings settings = this->settings({});
  settings.edits = edits_in(call_).value_or(setup_ ? setup_->edits : Edits());
  if (!settings.aside && beside_) settings.aside = beside_->aside;
  const ModelInfo& info = call_.engine().info();
  if (!settings.aside && !chats() && shown_ && shown_->is_chat()) {
    settings.aside = {.kind = Aside::Kind::kPrompt,
                      .group = shown_->id,
                      .label = std::string(whole_characters(info.name, Aside::kMaxLabelBytes))};
  }
  return settings;
}

Pace pace_in(const Call& call) {
  return {
      .paused = field(call.body, "paused", false),
      .delay = std::chrono::milliseconds(field_between(call.body, "delay_ms", 0, kMaxDelayMs).value_or(0))};
}

std::optional<Leash> saved_leash(const Call& call) {
  const Json saved = call.app.settings.find(leash_setting(call));
  return saved.is_null() ? std::nullopt : std::optional(read_leash(saved));
}

void save_leash(const Call& call, const Leash& leash) {
  call.app.settings.save(leash_setting(call), to_json(leash));
}

}  // namespace seeit
