#pragma once

#include <string_view>
#include <vector>

#include "api/app.h"
#include "api/message.h"

namespace seeit {

// One request to one route.
class Call {
 public:
  Call(App& app, ApiRequest request, std::vector<int> ids, Json body)
      : app(app), request(std::move(request)), ids(std::move(ids)), body(std::move(body)) {}

  int id() const { return ids.at(0); }
  // Null while no model is ready. The others throw then.
  LoadedModel* model_if_any() const;
  LoadedModel& model() const;
  // The plain model, until moment() or use_edits() has named some edits.
  VariantInUse& variant() const { return *hold_variant(); }
  Engine& engine() const { return *variant().engine; }
  void use_edits(const Edits& edits) const { variant_ = model().variant_with(edits); }
  Asker& asker() const { return model().asker; }
  // Keeps the model for work that goes on after the reply.
  std::shared_ptr<LoadedModel> hold_model() const;
  std::shared_ptr<VariantInUse> hold_variant() const;

  // Throws if one of these models is a download that the request has not agreed to.
  void require_consent_for(const std::set<std::string>& models) const;

  Dials dials_or(const Dials& fallback) const;
  // The answer in the path, at the body's position. From then on, engine() has that answer's edits.
  Task<Moment> moment() const;
  // The events after the number that the request names.
  EventCursor events_of(const EventLog& log) const;

  App& app;
  ApiRequest request;
  std::vector<int> ids;  // The numbers in the path.
  Json body;

 private:
  mutable std::shared_ptr<LoadedModel> held_;
  mutable std::shared_ptr<VariantInUse> variant_;
};

// docs/openapi.yaml describes each one, and says which fields its body may have.
struct Route {
  enum class Kind : std::uint8_t {
    kQuick,
    kSlow,  // It may go through a whole conversation.
    kFile   // It is slow too, and its body is a file instead of JSON.
  };

  using Handler = std::function<ApiReply(const Call&)>;
  // A route that may wait for the model runs as a job, which is stopped if the caller leaves.
  using JobHandler = std::function<Task<JsonReply>(const Call&)>;

  std::string_view method;
  std::string_view path;
  std::variant<Handler, JobHandler> handle;
  Kind kind = Kind::kQuick;
};

JsonReply reply(const Json& json = Json::object(), int status = 200);

// For a route that returns nothing.
template <void (*Act)(const Call&)>
ApiReply done(const Call& call) {
  Act(call);
  return reply();
}

std::vector<Route> answer_routes();
std::vector<Route> book_routes();
std::vector<Route> case_routes();
std::vector<Route> compare_routes();
std::vector<Route> conversation_routes();
std::vector<Route> finding_routes();
std::vector<Route> inspect_routes();
std::vector<Route> job_routes();
std::vector<Route> lab_routes();
std::vector<Route> lesson_routes();
std::vector<Route> model_routes();
std::vector<Route> part_routes();
std::vector<Route> roleplay_routes();
std::vector<Route> setup_routes();
std::vector<Route> steering_routes();
std::vector<Route> training_routes();
std::vector<Route> weight_routes();
std::vector<Route> why_routes();

}  // namespace seeit
