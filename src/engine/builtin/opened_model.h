#pragma once

#include <memory>

#include "engine/engine.h"
#include "engine/model_files.h"
#include "model/checkpoint.h"
#include "support/progress.h"

// These read a folder of safetensors and a GGUF file alike, so that the engine need not tell them apart.
namespace seeit {

Tokenizer open_tokenizer(const ModelFiles& files);

struct TextRules {
  Tokenizer tokenizer;
  std::unique_ptr<ChatTemplate> chat_template;  // A base model has none.
};

// These two also work for a model that the forward pass cannot run.
TextRules open_text_rules(const ModelFiles& files);
int read_model_context(const ModelFiles& files);

// An opened model is all that its files say. Its weights are still on disk.
struct OpenedModel {
  std::unique_ptr<Checkpoint> checkpoint;
  TextRules text;
  Precision precision;
  ModelInfo info;  // It lacks what only the loaded weights and the machine can tell.
};

// With no `precision`, safetensors get 8 bits and a GGUF file keeps its own.
OpenedModel open_model(const ModelFiles& files, std::optional<Precision> precision,
                       std::optional<int> context, const Progress& progress);

// A model from the hub needs no fingerprint, since its revision names its weights. Any other is read to its
// last byte, so first make sure that it can be used.
std::optional<std::string> fingerprint_of(const ModelFiles& model, const Checkpoint& checkpoint,
                                          const Progress& progress);

}  // namespace seeit
