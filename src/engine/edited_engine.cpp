#include "engine/edited_engine.h"

namespace seeit {
namespace {

class EditedEngine : public Engine {
 public:
  EditedEngine(std::shared_ptr<Engine> plain, Edits edits) : plain_(std::move(plain)), info_(plain_->info()) {
    info_.edits = std::move(edits);
  }

  const std::shared_ptr<Engine>& plain() const { return plain_; }

  const ModelInfo& info() const override { return info_; }
  const Vocabulary& tokenizer() const override { return plain_->tokenizer(); }
  const ChatTemplate* chat_template() const override { return plain_->chat_template(); }
  const Transformer* model() const override { return plain_->model(); }
  std::shared_ptr<const Format> format_for(const Dials& dials, const ToolOffer& tools) const override {
    return plain_->format_for(dials, tools);
  }

  std::shared_ptr<Control> generate(Request request, Listener listener) override {
    request.edits = info_.edits;
    return plain_->generate(std::move(request), std::move(listener));
  }

  Task<std::vector<Readout>> read(std::vector<Reading> batch) override {
    for (Reading& reading : batch) reading.edits = info_.edits;
    return plain_->read(std::move(batch));
  }

 private:
  std::shared_ptr<Engine> plain_;
  ModelInfo info_;
};

}  // namespace

std::shared_ptr<Engine> with_edits(const std::shared_ptr<Engine>& engine, const Edits& edits) {
  require_editable(*engine, edits);
  const auto* edited = dynamic_cast<const EditedEngine*>(engine.get());
  const std::shared_ptr<Engine>& plain = edited != nullptr ? edited->plain() : engine;
  return edits.empty() ? plain : std::make_shared<EditedEngine>(plain, edits.acting());
}

}  // namespace seeit
