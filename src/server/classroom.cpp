#include "server/classroom.h"

#include "models/site_model.h"
#include "server/page_files.h"
#include "support/environment.h"
#include "system/http_session.h"
#include "system/process.h"

namespace seeit {
namespace {

constexpr std::string_view kRoot = "/site/";
constexpr std::size_t kLongestQuestion = 2000;  // A proxy may refuse a longer address.

// It lies beside the program in a build, and under share/ once installed.
std::optional<fs::path> site_folder() {
  const fs::path bin = own_program().parent_path();
  const auto named = environment_path({"SEEIT_SITE_FOLDER"});
  for (const fs::path& folder : {named.value_or(bin / "site"), named.value_or(bin / "../share/seeit/site")}) {
    if (fs::exists(folder / "files.json")) return folder;
  }
  return std::nullopt;
}

Error not_offered() {
  return {Error::Kind::kNotFound, "The presenter does not offer this now."};
}

// Only what the site lists as its own can be had, so no path leads elsewhere.
http::Response site_file(const std::string& name) {
  const std::optional<fs::path> folder = site_folder();
  if (!folder) throw not_offered();
  const Json listed = read_json_file(*folder / "files.json");
  if (std::ranges::count(listed, Json(name)) == 0)
    throw Error(Error::Kind::kNotFound, "There is no such page.");
  http::Response response = page_response(name, File(*folder / name).read_all(kMaxTextFileBytes));
  response.headers.insert(
      {{"Content-Security-Policy",
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Cross-Origin-Opener-Policy", "same-origin"},
       {"Cross-Origin-Embedder-Policy", "require-corp"}});
  return response;
}

}  // namespace

Task<> Classroom::offer() {
  const std::optional<fs::path> site = site_folder();
  if (!site) throw Error(Error::Kind::kConflict, "This copy has no site to offer. Run `make site` first.");
  const Turn::Held turn = co_await packing_.take();
  const Progress progress{.report = [](const auto&...) { Job::throw_if_stopping(); }};
  const fs::path folder = fs::exists(*site / "model.json") ? *site : cache_folder() / "site";
  const Json model = fs::exists(folder / "model.json") ? read_json_file(folder / "model.json")
                                                       : pack_for_site(kSiteModel, folder, progress);
  const Lock lock(mutex_);
  if (offer_) co_return;
  offer_.emplace(Offer{model, folder, DownloadQueue(download_bytes(model))});
  room_.announce_offer({{"model", member(model, "name")}, {"bytes", download_bytes(model)}});
}

void Classroom::withdraw() {
  const Lock lock(mutex_);
  offer_.reset();
  room_.announce_offer({});
}

Json Classroom::describe() {
  Json json = {{"has_site", site_folder().has_value()}, {"offer", nullptr}};
  const Lock lock(mutex_);
  if (offer_) {
    json["offer"] = {{"model", member(offer_->model, "name")},
                     {"bytes", download_bytes(offer_->model)},
                     {"waiting", offer_->queue.waiting(Clock::now())},
                     {"finished", offer_->queue.finished()}};
  }
  return json;
}

http::Response Classroom::try_it() const {
  const Json question = room_.question_on_show();
  const auto text = question.is_null() ? "" : field<std::string>(question, "ask");
  std::string address(kRoot);
  if (!text.empty() && text.size() <= kLongestQuestion) {
    address += fmt::format("#ask={}&dials={}&seed={}", url_escaped(text),
                           url_escaped(dump(question["dials"])), dump(question["seed"]));
  }
  return {.status = 303, .content_type = "text/plain", .headers = {{"Location", address}}};
}

http::Response Classroom::model_part(const std::string& url, const std::string& viewer) {
  Lock lock(mutex_);
  if (!offer_) throw not_offered();
  const Json& files = list_field(offer_->model, "files");
  for (const Json& file : files) {
    for (const Json& part : list_field(file, "parts")) {
      if (member(part, "url") != url) continue;
      const bool is_last = &part == &list_field(files.back(), "parts").back();
      if (const auto wait =
              offer_->queue.ask(viewer, field<std::uint64_t>(part, "size"), is_last, Clock::now())) {
        return {.status = 503,
                .body = dump({{"error", "Others are ahead."},
                              {"ahead", wait->ahead},
                              {"seconds", or_null(wait->seconds)}}),
                .headers = {{"Retry-After", wait->ahead <= DownloadQueue::kAtOnce + 1 ? "1" : "5"}}};
      }
      const fs::path path = offer_->folder / url;
      lock.unlock();
      return {.content_type = "application/octet-stream", .body = File(path).read_all(kMaxTextFileBytes)};
    }
  }
  throw not_offered();
}

// The site itself stays when the offer ends, since those who have the model can go on with it.
http::Response Classroom::respond(const http::Request& request, const std::string& viewer) {
  if (request.method != "GET" || !room_.is_shared()) throw not_offered();
  if (!requests_.allows(viewer))
    return http::error_response(429,
                                fmt::format("A viewer may fetch {} files a second.", requests_.per_second()));
  const std::string name = request.path.substr(kRoot.size());
  if (name.starts_with("model/")) return model_part(name, viewer);
  if (name != "models.json" && name != "try") return site_file(name.empty() ? "index.html" : name);
  Lock lock(mutex_);
  const Json models = offer_ ? Json::array({offer_->model}) : Json::array();
  lock.unlock();
  if (name == "models.json") return {.body = dump(models)};
  if (models.empty()) throw not_offered();
  return try_it();
}

}  // namespace seeit
