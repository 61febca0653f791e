"""Files made by Ollama's own converter, with their templates beside them."""

import json
import shutil

import gguf
import numpy as np
import pytest
from fixtures.engines import ONE_THREAD, fetch, ollama_store
from fixtures.families import save_family, use_gemmas_kind_of_tokenizer
from fixtures.gguf_files import VOCABULARIES, Type, rewritten, setting, write_gguf
from fixtures.models import (
    GEMMA,
    PROSE,
    edit_json,
    reference_scores,
    save_tiny,
    tiny_tokenizer,
    use_sentence_piece,
    with_whole_characters,
)
from fixtures.program import Server, refusal, run, seeit
from fixtures.scores import largest_difference, our_scores
from transformers.utils.chat_template_utils import render_jinja_template

IDS = tiny_tokenizer().encode(PROSE)[:100]
NO_SERVER = {"PATH": "", "SEEIT_LLAMA_SERVER": ""}
# They use each feature of the templates in Ollama's library.
TEMPLATES = {
    "turns": """{{- range $i, $_ := .Messages }}
{{- $last := eq (len (slice $.Messages $i)) 1 }}
{{- if or (eq .Role "user") (eq .Role "system") }}<|start|>user
{{ .Content }}<|end|>
{{ if $last }}<|start|>model
{{ end }}
{{- else if eq .Role "assistant" "tool" }}<|start|>model
{{ .Content }}{{ if not $last }}<|end|>
{{ end }}
{{- end }}
{{- end }}""",
    "gathered": """{{- $rules := "" }}{{/* It's a } comment */}}
{{- range .Messages }}{{ if ne .Role "system" }}{{ continue }}{{ end }}
  {{- $rules = printf "%s\\n'%s'" $rules .Content }}{{ end -}}
{{ with $rules }}RULES \\ {% {{ . }}{{ else }}none{{ end }} {{ (index .Messages 0).Role }}
{{ if and .Tools (gt (len .Messages) 1) }}{{ range .Tools }}{{ . | json }}{{ end }}{{ end }}
{{- range $m := .Messages }}[{{ $m.Role }}|{{ $m.Content }}{{ `"` }}]
{{- range .ToolCalls }}x{{ end }}{{ end }}{{ .System }}>""",
    "exchanges": "{{ if .System }}<<{{ .System }}>> {{ end }}Q: {{ .Prompt }}\nA: {{ .Response }}<|end|>\n",
    "open": "{{ .System }} Q: {{ .Prompt }} A:",
}
CHAT = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "One"},
    {"role": "assistant", "content": "Two"},
    {"role": "user", "content": "Three"},
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with ollama_store(tmp_path_factory.mktemp("ollama")) as store:
        yield store


def in_ollamas_spelling(folder):
    """Its converter reads the config.json of transformers 4."""
    rope = json.loads((folder / "config.json").read_text())["rope_parameters"]
    edit_json(folder / "config.json", rope_theta=rope.get("full_attention", rope)["rope_theta"])
    return folder


@pytest.fixture(scope="module")
def gemma(tmp_path_factory):
    plain = GEMMA["rope_parameters"] | {"full_attention": {"rope_type": "default", "rope_theta": 1e6}}
    settings = GEMMA | {"rope_parameters": plain, "layer_types": ["sliding_attention", "full_attention"] * 3}
    folder = save_tiny(tmp_path_factory.mktemp("gemma"), "gemma3_text", **settings)
    return in_ollamas_spelling(use_sentence_piece(folder, template=None))


def assert_transformers_odds(path, folder, tmp_path):
    # Ollama's converter keeps only 16 bits of each weight.
    assert largest_difference(our_scores(path, "full", IDS, tmp_path), reference_scores(folder, IDS)) <= 0.005


@pytest.mark.parametrize("family", ["llama", "qwen2"])
def test_other_families(family, store, tmp_path):
    folder = in_ollamas_spelling(save_tiny(tmp_path / family, family, spread=0.15))
    assert_transformers_odds(store.create(family, folder), folder, tmp_path)


@pytest.mark.parametrize("name", ["qwen3.5", "qwen3.5-experts", "lfm2"])
def test_recurrent_families(name, store, tmp_path):
    folder = in_ollamas_spelling(save_family(tmp_path / "model", name, spread=0.1))
    if name != "lfm2":
        published = f"Qwen3_5{'Moe' if name.endswith('experts') else ''}ForConditionalGeneration"
        edit_json(folder / "config.json", architectures=[published])
    assert_transformers_odds(store.create(name, folder), folder, tmp_path)


def test_gemma_follows_its_list_of_sliding_layers(gemma, store, tmp_path):
    assert_transformers_odds(store.create("gemma", gemma), gemma, tmp_path)


def as_gemma3_1b(writer):
    """What the converter wrote when that model was published."""
    for key, value in {"final_logit_softcapping": 30.0, "rope.global.freq_base": 1e6, "rope.freq_base": None}.items():
        setting(f"gemma3.{key}", value)(writer)


def test_the_cap_that_ollama_once_wrote_by_mistake_is_ignored_and_a_real_one_refused(gemma, store, tmp_path):
    blob = store.create("gemma", gemma)
    assert_transformers_odds(rewritten(blob, tmp_path / "1b.gguf", as_gemma3_1b), gemma, tmp_path)
    capped = rewritten(blob, tmp_path / "capped.gguf", setting("gemma3.final_logit_softcapping", 30.0))
    message = refusal("ask", "--model", capped, "Hi", env=ONE_THREAD)
    assert "final_logit_softcapping" in message
    assert "start Ollama" in message


def test_gemma_with_eyes_is_a_chat_model_and_stays_away_from_llama_server(store, tmp_path):
    folder = in_ollamas_spelling(use_sentence_piece(save_tiny(tmp_path / "4b", "gemma3_text", **GEMMA), template=None))
    blob = store.create("eyes", folder, TEMPLATES["turns"])

    def as_gemma3_4b(writer):
        for key in ("rope.local.freq_base", "rope.freq_base", "attention.layer_norm_rms_epsilon"):
            setting(f"gemma3.{key}", None)(writer)
        setting("gemma3.vision.block_count", 1)(writer)
        setting("gemma3.mm.tokens_per_image", 256)(writer)
        writer.add_tensor("v.patch_embedding.bias", np.ones(8, np.float32))

    shutil.move(rewritten(blob, tmp_path / "4b.gguf", as_gemma3_4b), blob)
    assert "tokenizer.chat_template" not in gguf.GGUFReader(blob).fields
    assert_transformers_odds(blob, folder, tmp_path)
    for name in ("ollama:eyes", blob):
        with Server("--model", name, env=ONE_THREAD | store.env) as server:
            model = server.get("model")["model"]
        assert (model["engine"]["kind"], model["chats"]) == ("builtin", True)


@pytest.fixture(scope="module")
def bare_llama(tmp_path_factory):
    folder = in_ollamas_spelling(save_tiny(tmp_path_factory.mktemp("bare"), "llama", hidden_size=96))
    (folder / "chat_template.jinja").unlink()
    return with_whole_characters(folder)


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_beside_the_file_writes_ollamas_prompt(name, bare_llama, store, tmp_path):
    store.create(name, bare_llama, TEMPLATES[name])
    asked = {"model": name, "messages": CHAT, "stream": False, "_debug_render_only": True}
    expected = json.loads(fetch(f"{store.url}/api/chat", asked))["_debug_info"]["rendered_template"]
    (tmp_path / "chat.json").write_text(json.dumps(CHAT[1:3]))
    flags = ["--model", f"ollama:{name}", "--system", "Be brief."]
    book = run("book", *flags, "--chat", tmp_path / "chat.json", "--prompt", "Three", env=NO_SERVER | store.env)
    assert book.stdout.decode() == expected
    served, built_in = (
        seeit("ask", *flags, "--max-tokens", 1, "One", env=env | store.env) for env in (ONE_THREAD, NO_SERVER)
    )
    assert served["prompt_ids"] == built_in["prompt_ids"]


def with_renderer(store, name, model, renderer):
    """Ollama's library names a renderer, and leaves a template that only passes the prompt on."""
    store.create(name, model, '{{ .Prompt }}"""\nRENDERER """' + renderer)


def our_book(store, name, tmp_path, *flags):
    (tmp_path / "chat.json").write_text(json.dumps(CHAT[1:3]))
    chat = ["--system", "Be brief.", "--chat", tmp_path / "chat.json", "--prompt", "Three"]
    return run("book", "--model", f"ollama:{name}", *chat, *flags, env=NO_SERVER | store.env).stdout.decode()


@pytest.mark.parametrize(
    ("renderer", "makers"),
    [("qwen3.5", "Qwen3.5-4B"), ("gemma4-large", "google-gemma-4-31B-it"), ("lfm2", "LFM2.5-Instruct")],
)
def test_a_renderer_writes_the_makers_own_prompt(renderer, makers, bare_llama, store, tmp_path):
    with_renderer(store, renderer, bare_llama, renderer)
    source = (VOCABULARIES / f"templates/{makers}.jinja").read_text()
    for thinking in (False, True):
        settings = {"add_generation_prompt": True, "enable_thinking": thinking, "bos_token": "<|start|>"}
        (expected,), _ = render_jinja_template([CHAT], chat_template=source, **settings)
        assert our_book(store, renderer, tmp_path, *["--thinking"] * thinking) == expected


def test_gemma_4_in_ollamas_dialect(tmp_path):
    """The Ollama of these tests cannot convert it, so the differences are those in Ollama's later source."""
    folder = use_gemmas_kind_of_tokenizer(save_family(tmp_path / "model", "gemma4-experts"))

    def as_ollama_writes_it(writer):
        setting("tokenizer.ggml.model", "llama")(writer)
        setting("tokenizer.ggml.pre", "gemma4")(writer)
        setting("gemma4.audio.block_count", 1)(writer)
        writer.add_tensor("a.conv1d.0.weight", np.ones(8, np.float32))

    usual = write_gguf(folder, tmp_path / "usual.gguf", Type.F32)
    path = rewritten(usual, tmp_path / "ollama.gguf", as_ollama_writes_it)
    assert_transformers_odds(path, folder, tmp_path)
    ours, theirs = (seeit("tokenize", "--model", each, stdin=PROSE[:2000].encode())["ids"] for each in (path, folder))
    assert ours == [1, *theirs]


def test_what_only_ollama_can_run_is_refused_by_name(bare_llama, store):
    store.create("odd", bare_llama, "{{ .Prompt | html }}")
    assert '"html", which only Ollama can run' in refusal(
        "ask", "--model", "ollama:odd", "Hi", env=NO_SERVER | store.env
    )
    with_renderer(store, "rendered", bare_llama, "olmo3")
    assert 'renderer "olmo3"' in refusal("ask", "--model", "ollama:rendered", "Hi", env=NO_SERVER | store.env)
    manifest = json.loads(store.manifest("odd").read_text())
    manifest["layers"].append({"mediaType": "application/vnd.ollama.image.adapter", "digest": "sha256:aa"})
    store.manifest("odd").write_text(json.dumps(manifest))
    assert "has an adapter" in refusal("ask", "--model", "ollama:odd", "Hi", env=NO_SERVER | store.env)
