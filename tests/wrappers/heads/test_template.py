import pickle

import pytest

from pokegym import UsageError
from pokegym.wrappers.heads import ChoiceHead, JsonHead
from pokegym.wrappers.heads.template import PromptTemplate

SOURCE = """{# Mine. #}
{% block instructions %}Play Pokémon {{ game }}.{% endblock %}
{% block observation %}
{{ lines.Goal }}
In {{ state.map_name }}, turn {{ memory.history.turn }}.
{% endblock %}
{% block question %}
{% for letter, text in question.options.items() %}{{ letter }}) {{ text }} {% endfor %}
{% endblock %}
"""


@pytest.fixture
def file(tmp_path):
    def write(source, encoding="utf-8"):
        (path := tmp_path / "my prompt.jinja").write_bytes(source.encode(encoding))
        return path

    return write


def test_each_block_replaces_its_part(head, file):
    env = head(ChoiceHead, template=file(SOURCE), system="Be brief.", hints=False)
    assert env.instructions == "Be brief.\nPlay Pokémon Practice."
    goal, place, options, how = env.step("A")[0]["text"].splitlines()
    assert goal == "Win the Cairn Badge from Marl." and place.endswith("turn 1.")
    assert options.startswith("A) ") and how == "Answer with one letter."
    assert env.prompt(["Go home."]).startswith("Go home.\n")
    assert pickle.loads(pickle.dumps(env._template)).digest == env._template.digest


def test_a_part_with_no_block_is_the_default(head, file):
    plain = head(JsonHead)
    env = head(JsonHead, template=file("{% block observation %}<{{ default }}>{% endblock %}"))
    assert (env.instructions, env.prompt()) == (plain.instructions, f"<{plain.prompt()}>")


def test_the_hash_is_of_the_text_however_it_is_saved(file):
    digest = PromptTemplate.read(file(SOURCE)).digest
    for saved in ((SOURCE.replace("\n", "\r\n"),), (SOURCE, "utf-8-sig"), (f"{SOURCE}\n\n",)):
        assert PromptTemplate.read(file(*saved)).digest == digest
    assert PromptTemplate.read(file(SOURCE.replace("Play", "Win"))).digest != digest


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (("",), "none of the blocks"),
        (("You are a trainer.",), "line 1: put all text in a block"),
        (("{% block observations %}{% endblock %}",), "Did you mean 'observation'"),
        (("\n{% block observation %}\n{{ lines",), "line 3"),
        ((SOURCE, "utf-16"), "not UTF-8"),
        ((SOURCE, "cp1252"), "not UTF-8"),
        (("x" * 300_000,), "262,144|256"),
        (("{% block observation %}{{ goal }}{% endblock %}",), "'goal' is undefined"),
        (("{% block observation %}{{ state.__class__.x }}{% endblock %}",), "unsafe"),
        (("{% block observation %}{{ memory.notes.clear() }}{% endblock %}",), "unsafe"),
        (("{% block observation %}{% include '.env' %}{% endblock %}",), "no loader"),
        (("{% block observation %}{{ 'x' * 200000 }}{% endblock %}",), "more than 100,000"),
    ],
)
def test_a_bad_template_is_refused_with_its_cause(head, file, saved, words):
    with pytest.raises(UsageError, match=words):
        head(ChoiceHead, template=file(*saved))
