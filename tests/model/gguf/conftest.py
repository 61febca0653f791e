import pytest
from fixtures.gguf_files import Type, write_gguf
from fixtures.models import save_tiny


@pytest.fixture(scope="session")
def wide_folder(tmp_path_factory):
    """Its rows are long enough for the K types."""
    shape = {"hidden_size": 256, "intermediate_size": 512, "num_attention_heads": 4}
    return save_tiny(tmp_path_factory.mktemp("wide"), "llama", spread=0.08, **shape)


@pytest.fixture(scope="session")
def wide_gguf(wide_folder):
    return write_gguf(wide_folder, wide_folder / "wide.gguf", Type.F32)
