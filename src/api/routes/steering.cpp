// The user's steering vectors: making, importing, exporting and deleting them.
#include "inspect/steering/make_vector.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/scope/defer.hpp>

#include "api/route.h"
#include "book/asking.h"
#include "model/transformer.h"
#include "support/crypto.h"
#include "support/environment.h"
#include "support/files.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxVectorNameBytes = 60;

std::string weights_of(const Call& call) {
  require_model(call.engine());
  return variant_of(call.engine().info()).weights();
}

Json vector_json(const VectorStore::Entry& entry) {
  return {{"id", entry.id},
          {"name", entry.name},
          {"layers", entry.layers},
          {"falls_apart_at", or_null(entry.falls_apart_at)}};
}

// Lists those that were made with this model, and the imported ones of its shape.
ApiReply list_vectors(const Call& call) {
  const ModelConfig& shape = require_model(call.engine()).config();
  Json json = {{"vectors", Json::array()}, {"ready_made", Json::array()}};
  for (const VectorStore::Entry& entry : call.app.vectors.list()) {
    const bool fits =
        entry.made_with.empty() && entry.width == shape.width && entry.layers.back() < shape.layers;
    if (fits || entry.made_with == weights_of(call)) json["vectors"].push_back(vector_json(entry));
  }
  for (const auto& [id, examples] : ready_made_examples())
    json["ready_made"].push_back(
        {{"id", id}, {"name", examples.name}, {"toward", examples.toward}, {"away", examples.away}});
  return reply(json);
}

Examples examples_named_in(const Json& body) {
  const auto id = optional_field<std::string>(body, "ready_made");
  Examples own{std::string(trim(field<std::string>(body, "name", ""))),
               examples_in(field<std::string>(body, "toward", "")),
               examples_in(field<std::string>(body, "away", ""))};
  if (id && !ready_made_examples().contains(*id))
    throw Error("There is no ready-made pair {}.", excerpt(*id));
  if (id) return ready_made_examples().at(*id);
  if (own.name.empty() || own.name.size() > kMaxVectorNameBytes)
    throw Error("Give the vector a name of 1 to {} bytes.", kMaxVectorNameBytes);
  return own;
}

// The same examples get the same id, so a second click makes no second vector.
Task<JsonReply> make_a_vector(const Call& call) {
  const Examples examples = examples_named_in(call.body);
  const std::string id =
      field(call.body, "ready_made",
            sha256_hex(dump({examples.name, examples.toward, examples.away})).substr(0, 12));
  const std::string weights = weights_of(call);
  const Turn::Held turn = co_await call.app.steering_turn.take();
  for (const VectorStore::Entry& entry : call.app.vectors.list()) {
    if (entry.id == id && entry.made_with == weights) co_return reply(vector_json(entry), 201);
  }
  const ControlVector vector = co_await make_vector(call.model().engine, examples);
  co_return reply(vector_json(call.app.vectors.save(id, weights, vector)), 201);
}

// The reader of GGUF files takes a path, so the bytes go through a file.
ControlVector vector_in(std::string_view bytes, const std::string& file_name) {
  const fs::path path = cache_folder() / fmt::format("vector-{}.gguf", random_hex(8));
  const boost::scope::defer_guard remove_it([&] {
    std::error_code gone;
    fs::remove(path, gone);
  });
  write_file(path, {bytes});
  try {
    return read_control_vector(path);
  } catch (const Error& refusal) {
    throw Error("{}", boost::replace_all_copy(std::string(refusal.what()), path.string(), file_name));
  }
}

ApiReply import_vector(const Call& call) {
  const std::string file_name =
      call.request.parameter("name").empty() ? "The file" : call.request.parameter("name");
  ControlVector vector = vector_in(call.request.body, file_name);
  const std::string name =
      TextDecoder().push(vector.name.empty() ? fs::path(file_name).stem().string() : vector.name);
  vector.name = whole_characters(name, kMaxVectorNameBytes);
  const std::string id = steer_with(call.engine(), "", vector).hash;
  return reply(vector_json(call.app.vectors.save(id, "", vector)), 201);
}

ApiReply export_vector(const Call& call) {
  const auto id = field<std::string>(call.body, "id");
  const std::optional<ControlVector> vector = call.app.vectors.find(id, weights_of(call));
  if (!vector) throw Error("There is no vector {} for this model.", excerpt(id));
  return FileReply{"application/octet-stream", control_vector_file(*vector), "vector.gguf"};
}

void delete_vector(const Call& call) {
  call.app.vectors.remove(field<std::string>(call.body, "id"), weights_of(call));
}

}  // namespace

std::vector<Route> steering_routes() {
  return {
      {"GET", "/api/vectors", list_vectors},
      {"POST", "/api/vectors", make_a_vector},
      {"POST", "/api/vectors/import", import_vector, Route::Kind::kFile},
      {"POST", "/api/vectors/export", export_vector},
      {"POST", "/api/vectors/delete", done<delete_vector>},
  };
}

}  // namespace seeit
