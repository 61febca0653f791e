"""Pieces of templates, rendered here and by transformers."""

import pytest
from fixtures.models import tiny_tokenizer
from fixtures.program import Server, seeit

PIECES = {
    "number keys": [
        '{% set d = {0: "a", 512: "b"} %}{{ d[512] }}{{ d[1] }}{{ d.get(0) }}{{ 512 in d }}{{ "512" in d }}',
        '{% for k, v in {512: "b", 64: "a"} | dictsort %}{{ k + 1 }}{{ v }}{% endfor %}',
        "{% for k, v in {2: 3}.items() %}{{ k * v }}{% endfor %}{% for k in {4: 0} %}{{ k - 1 }}{% endfor %}",
        "{{ {'b': 1, 'A': 2} | dictsort(by='value', reverse=true) | map('first') | join }}",
    ],
    "none and undefined": [
        '{{ none | selectattr("type") | list | length }}{{ none | map("upper") | list }}{{ none | reject | list }}',
        "{{ nothing | length }}{{ nothing | trim }}{{ nothing | first }}{{ nothing | items | list }}",
        "{% for x in nothing %}x{% else %}empty{% endfor %}{{ nothing in ['a'] }}{{ none in [none] }}",
        "{{ none }}{{ 'a' ~ none ~ true }}{{ none | string | upper }}{{ nothing == none }}{{ none[0] }}",
        "{{ nothing | default }}{{ '' | d('x', true) }}{{ none | default('y') }}{{ [] | last is defined }}",
    ],
    "filters": [
        "{{ [0, 1, 2, 3] | select('odd') | list }}{{ [0, 1, 2] | reject('gt', 1) | join('-') }}",
        "{% set r = 'user' %}{{ messages | selectattr('role', 'in', [r]) | map(attribute='content') | first }}",
        "{{ messages | rejectattr('x', 'defined') | list | count }}{{ messages | selectattr('x', 'none') | list }}",
        "{{ [3, 1, 2] | min }}{{ ['a', 'B'] | max }}{{ [1, 2.5] | sum }}{{ [' a '] | map('trim') | list }}",
        "{{ 'héllo🚀' | length }}{{ 'abc' | list }}{{ 'abc' | last }}{{ 'abc' | reverse }}{{ 'xax' | trim('x') }}",
        "{{ 12 | replace('1', '3') }}{{ [1, none, true] | join(',') }}{{ {'a': [1.0, \"it's\"]} }}",
    ],
    "methods": [
        "[{{ '\\n a \\n'.strip('\\n') }}][{{ '\\n a'.lstrip('\\n') }}][{{ 'a. .'.rstrip('.') }}][{{ ' a '.strip() }}]",
        "{{ '<{}|{n}|{{>'.format(1, n='x') }}{{ '-'.join(['a', 'b']) }}{{ '🚀aba'.find('a') }}{{ 'aba'.rfind('c') }}",
        "{{ 'a\\n\\nb\\n'.splitlines() }}{{ 'aba'.count('a') }}{{ '12'.isdigit() }}",
        "{{ 'abc'.removeprefix('a').removesuffix('c').removesuffix('') }}",
    ],
    "operators and tests": [
        "{{ [1, [2]] == [1, [2]] }}{{ {} == {} }}{{ 1 == '1' }}{{ 0 == '' }}{{ 1 == true }}{{ [] != [] }}",
        "{{ '=' * 3 }}{{ 2 * [1] }}{{ 2 * 3 }}{% for c in 'abc' if c != 'b' %}{{ c }}{% endfor %}",
        "{{ 6 is divisibleby 3 }}{{ 0 is not sameas false }}{{ 'a' is in(['a']) }}{{ 'a' is in ['b'] }}",
        "{{ {} is iterable }}{{ none is iterable }}{{ 1.5 is float }}{{ 1 is not none }}",
    ],
}


def rendered(template, **variables):
    messages = [{"role": "user", "content": "Hi"}]
    return tiny_tokenizer().apply_chat_template(messages, chat_template=template, tokenize=False, **variables)


@pytest.mark.parametrize("kind", PIECES)
def test_pieces_render_as_in_python(tiny, kind):
    template = "~\n".join(PIECES[kind])
    (tiny / "chat_template.jinja").write_text(template)
    ids = seeit("ask", "--model", tiny, "--max-tokens", 1, "Hi")["prompt_ids"]
    assert tiny_tokenizer().decode(ids).split("~\n") == rendered(template).split("~\n")


@pytest.mark.parametrize(("condition", "thinks"), [("thinking", True), ("messages[0].thinking", False)])
def test_granites_name_for_the_thinking_switch(tiny, condition, thinks):
    template = "{% if " + condition + " %}Think first. {% endif %}{{ messages[0].content }}"
    (tiny / "chat_template.jinja").write_text(template)
    with Server("--model", tiny) as server:
        assert server.get("model")["model"]["thinks"] == thinks
        ids = server.ask("Hi", thinking=thinks, dials={"max_tokens": 1})["prompt_ids"]
        assert tiny_tokenizer().decode(ids) == rendered(template, thinking=True)
