#include "api/route.h"

#include <charconv>

#include "sampling/dials_json.h"
#include "support/machine.h"

namespace seeit {

LoadedModel* Call::model_if_any() const {
  if (!held_) held_ = app.model_if_any();
  return held_.get();
}

std::shared_ptr<LoadedModel> Call::hold_model() const {
  if (!held_) held_ = app.model();
  return held_;
}

LoadedModel& Call::model() const {
  return *hold_model();
}

std::shared_ptr<VariantInUse> Call::hold_variant() const {
  if (!variant_) use_edits({});
  return variant_;
}

Task<Moment> Call::moment() const {
  const int position = field<int>(body, "position");
  co_await asker().confirm_writer(id());
  Moment moment = asker().moment(id(), position);
  use_edits(moment.edits);
  co_return moment;
}

void Call::require_consent_for(const std::set<std::string>& models) const {
  if (request.parameters.contains("agreed")) return;
  std::string downloads;
  for (const std::string& name : models) {
    if (const std::uint64_t bytes = app.host().bytes_to_agree_to(name); bytes > 0)
      downloads += fmt::format("{} is a download of {}. ", name, format_bytes(bytes));
  }
  if (!downloads.empty()) throw Error(Error::Kind::kNeedsConsent, std::string(trim(downloads)));
}

Dials Call::dials_or(const Dials& fallback) const {
  return member(body, "dials").is_null() ? fallback : read_dials(member(body, "dials"));
}

EventCursor Call::events_of(const EventLog& log) const {
  const std::string text = request.parameter("after");
  EventCursor cursor{.log = &log};
  const auto read = std::from_chars(text.data(), text.data() + text.size(), cursor.last_number);
  if (!text.empty() && (read.ec != std::errc() || read.ptr != text.data() + text.size()))
    throw Error("The number to resume after must be a whole number from 0, not {}.", excerpt(text));
  return cursor;
}

JsonReply reply(const Json& json, int status) {
  return {status, dump(json)};
}

}  // namespace seeit
