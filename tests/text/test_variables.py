import pytest

from skill_router import Router, Skill


def router_with(body, description="A note.", **options):
    router = Router.from_paths([], **options)
    router.register(Skill("note", description, body))
    return router


def test_the_nearest_value_wins(write, monkeypatch):
    for name in "ABCDE":
        monkeypatch.setenv(f"SKILL_ROUTER_VAR_{name}", "environment")
    config = (
        write({"c.toml": "[variables]\n" + "".join(f'{name} = "config"\n' for name in "ABCD")}) / "c.toml"
    )
    body = "{{A}} {{ B }} {{C }} {{  D}} {{ E }} {{ F }} {{ a }}"
    router = router_with(body, config=config, variables=dict.fromkeys("ABC", "router"))
    chat = router.conversation(variables=dict.fromkeys("AB", "chat"))
    context = chat.route("@note", variables={"A": "call"}).context
    assert "\ncall chat router config environment {{ F }} {{ a }}\n" in context
    assert "\nchat chat router" in chat.call("load_skill", {"id": "note"})
    assert router.content("note", variables={"A": "call"}).startswith("call router router")


@pytest.mark.parametrize("prefixes", [["APP_"], "APP_"])
def test_only_allowed_environment_variables_are_read(monkeypatch, prefixes):
    for name in ("APP_TEAM", "SKILL_ROUTER_VAR_CITY", "API_KEY"):
        monkeypatch.setenv(name, name.lower())
    body = "{{ TEAM }} {{ APP_TEAM }} {{ CITY }} {{ API_KEY }}"
    assert (
        router_with(body).content("note") == "{{ TEAM }} {{ APP_TEAM }} skill_router_var_city {{ API_KEY }}"
    )
    assert (
        router_with(body, env_prefixes=prefixes).content("note")
        == "app_team app_team {{ CITY }} {{ API_KEY }}"
    )
    assert router_with(body, env_prefixes=[]).content("note") == body


def test_a_value_stays_text():
    router = router_with("{{ A }}", variables={"A": r"{{ B }} \1 </skill>", "B": "no"})
    assert router.route("@note").context == '<skill id="note">\n{{ B }} \\1 &lt;/skill>\n</skill>'


def test_values_are_filled_in_before_tokens_are_counted():
    router = router_with("{{ A }}")
    assert router.route("@note", budget=100, variables={"A": "short"}).selected[0].level == "full"
    assert router.route("@note", budget=100, variables={"A": "long " * 200}).selected[0].level == "pointer"


def test_descriptions_are_filled_in_too():
    router = router_with("word " * 200, "Rules of {{ TEAM }}.", variables={"TEAM": "Payments"})
    assert "Rules of Payments." in router.catalog()
    assert "Rules of Payments." in router.route("@note", budget=100).context
