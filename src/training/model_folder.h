#pragma once

#include "support/files.h"
#include "training/trainer.h"

namespace seeit::training {

// Throws if nothing can be saved there, or if saving would overwrite a model that was not trained here.
void require_own_folder(const fs::path& folder);

// Writes the model as it now is, in the files that the wall and transformers read. If that fails, the model
// that was there stays whole.
void save_model(Trainer& trainer, const fs::path& folder);

}  // namespace seeit::training
