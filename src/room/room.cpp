#include "room/room.h"

#include "conversation/activity.h"
#include "room/public_json.h"
#include "support/crypto.h"

namespace seeit {
namespace {

// A short link makes a QR code that scans from the back of a room.
std::string new_key() {
  constexpr std::size_t kKeyBytes = 12;
  return random_hex(kKeyBytes);
}

}  // namespace

// The events' numbers go on rising after a restart, so a phone that resumes from an old one misses nothing.
Room::Room(EventLog& wall, const std::filesystem::path& database, bool shared, std::function<void()> on_news)
    : wall_(wall), log_(std::move(on_news), 1000 * now_ms()) {
  if (shared) key_.emplace(database, "room key", new_key);
}

std::shared_ptr<const Room::Admission> Room::admission() {
  if (!key_) return nullptr;
  const Lock lock(admitting_);
  std::string key = key_->get();
  if (admission_ && admission_->key == key) return admission_;
  if (admission_) {
    admission_->revoked = true;
    log_.publish("revoked", {});  // This only wakes the streams, which then end.
  }
  admission_ = std::make_shared<Admission>();
  admission_->key = std::move(key);
  return admission_;
}

void Room::revoke() {
  try {
    key_->renew();
  } catch (const Error&) {
    admission();  // The old link dies even if the new one cannot be saved.
    throw;
  }
  admission();
}

int Room::viewers() const {
  const Lock lock(admitting_);
  return std::max(0, static_cast<int>(admission_.use_count()) - 1);
}

void Room::set_blank(bool blank) {
  const Lock lock(mutex_);
  if (broadcast_.is_blank() == blank) return;
  log_.publish_state("vote", {{"vote", to_json(blank ? std::nullopt : vote_.state())}});
  for (EventLog* log : {&log_, &wall_}) log->publish_state("blank", {{"blank", blank}});
  broadcast_.set_blank(blank);
}

void Room::say(std::string words, bool markdown, const std::vector<AnswerId>& compared) {
  constexpr std::size_t kLongest = 10'000;
  if (words.size() > kLongest) throw Error("Phones are sent at most {} bytes of a step's words.", kLongest);
  if (compared.size() > 2) throw Error("A step compares at most two answers.");
  const Lock lock(mutex_);
  broadcast_.say(std::move(words), markdown, compared);
}

void Room::announce_offer(const Json& offer) {
  log_.publish_state("offer", {{"offer", offer}});
}

Json Room::question_on_show() const {
  const Lock lock(mutex_);
  const PhoneAnswer* answer = broadcast_.shown();
  if (answer == nullptr || answer->words.question.empty()) return {};
  Json question = answer->settings;
  question["ask"] = answer->words.question;
  return question;
}

void Room::open_vote(Fork place, std::vector<Guess> guesses) {
  const Lock lock(mutex_);
  if (vote_.open(place, std::move(guesses))) publish_vote();
}

void Room::cast_vote(const std::string& viewer, int number, int option) {
  const Lock lock(mutex_);
  vote_.cast(viewer, number, option);
}

void Room::reveal_vote() {
  const Lock lock(mutex_);
  vote_.reveal();
  publish_vote();
}

void Room::close_vote() {
  const Lock lock(mutex_);
  end_vote();
}

void Room::end_vote() {
  if (!vote_.place()) return;
  vote_.close();
  publish_vote();
}

void Room::publish_vote() {
  const Json vote = to_json(vote_.state());
  log_.publish_state("vote", {{"vote", broadcast_.is_blank() ? Json() : vote}});
  wall_.publish_state("vote", {{"vote", vote}});
}

std::optional<VoteState> Room::vote() const {
  const Lock lock(mutex_);
  return vote_.state();
}

std::optional<Ballot> Room::ballot_of(const std::string& viewer) const {
  const Lock lock(mutex_);
  return vote_.ballot_of(viewer);
}

void Room::add_question(const std::string& viewer, const std::string& text) {
  const Lock lock(mutex_);
  questions_.add(viewer, text);
}

void Room::dismiss_question(std::optional<int> id) {
  const Lock lock(mutex_);
  questions_.dismiss(id);
}

std::vector<Questions::Waiting> Room::questions() const {
  const Lock lock(mutex_);
  return questions_.waiting();
}

void Room::on_look(AnswerId id, const Reader& read) {
  if (!is_shared()) return;
  const Lock lock(mutex_);
  if (vote_.place() && vote_.place()->answer != id) end_vote();
  broadcast_.show(id, read);
}

void Room::on_progress(const Answer& answer) {
  if (!is_shared()) return;
  const Lock lock(mutex_);
  if (const auto place = vote_.place();
      place && place->answer == answer.id && place->position < answer.length())
    end_vote();
  broadcast_.follow(answer);
}

void Room::on_replaced() {
  if (!is_shared()) return;
  const Lock lock(mutex_);
  end_vote();
  broadcast_.reset();
}

}  // namespace seeit
