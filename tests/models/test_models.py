import pytest
from fixtures.engines import wait_until
from fixtures.models import GPT2, SMOL, reference_model, save_tiny
from fixtures.program import Server, first


def settled(server):
    return wait_until(lambda: (status := server.get("model"))["switching"] is None and status)


def test_a_failed_switch_leaves_the_model_and_its_answer_alone(tiny, tmp_path):
    with Server("--model", tiny) as server:
        paused = server.post("answers", question="Hi", paused=True)["id"]
        server.post("model", name=str(tmp_path / "nowhere"))
        status = settled(server)
        assert (status["model"]["name"], "no folder" in status["error"]) == ("tiny", True)
        server.post(f"answers/{paused}/step")
        first(server.events(f"answers/{paused}/events"), "token")

        server.post("model", name=str(save_tiny(tmp_path / "other", "qwen3")))
        status = settled(server)
        assert (status["model"]["name"], "error" in status) == ("other", False)
        assert (server.get(f"answers/{paused}")["stop"], server.get(f"answers/{paused}")["length"]) == ("stopped", 1)
        events = server.events()
        assert any((event.get("status", {}).get("switching") or {}).get("state") == "warming_up" for event in events)


def test_the_list_has_local_and_downloadable_models(wall, gpt2):
    where = {model["name"]: model["where"] for model in wall.get("models")["models"]}
    assert (where[SMOL], where[GPT2], where["Qwen/Qwen3-1.7B"] in ("local", "download")) == ("local", "local", True)


@pytest.mark.parametrize(
    "family", ["llama", "qwen2", "qwen3", "granite", "gpt2", "mistral", "gemma3_text", "phi3", "smollm3"]
)
def test_weights_are_counted_from_the_config_as_transformers_counts_them(wall, family, tmp_path):
    folder = save_tiny(tmp_path, family)
    facts = wall.post("models/describe", name=str(folder))
    assert (facts["weights"], facts["context"]) == (reference_model(folder).num_parameters(), 256)
