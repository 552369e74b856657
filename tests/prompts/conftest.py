import pytest

from skill_router import Router

KITCHEN = {
    "agents/chef/AGENT.md": """---
description: Runs the kitchen
initialSkills: [hygiene]
skills: [bread, hygiene, wine, secret-sauce]
---
You cook at {{ PLACE }}.""",
    "skills/hygiene/SKILL.md": "---\ndescription: Food safety rules.\ntoolsets: [log]\n---\nWash your hands.",
    "skills/bread/SKILL.md": """---
description: Bake sourdough bread and keep a starter alive.
toolsets: [oven]
files: [{path: notes/flour.md, description: kinds of flour}]
---
Proof overnight at {{ PLACE }}.""",
    "skills/bread/notes/flour.md": "Rye is {{ PLACE }}'s favourite.\n",
    "skills/wine/SKILL.md": "---\ndescription: Pair wine with a meal.\ndepends-on: [bread]\n---\nAcid.",
    "skills/knives/SKILL.md": "---\ndescription: Sharpen kitchen knives on a whetstone.\n---\nGo slowly.",
    "skills/secret-sauce/SKILL.md": "---\ndescription: A sauce.\ndisable-model-invocation: true\n---\n"
    + "Stir well. " * 200,
    "skills/aspic/SKILL.md": "---\ndescription: Set meat in jelly.\nactive: false\n---\nChill it.",
    "toolsets/oven/TOOLSET.md": """---
description: The deck oven
tools:
  - {name: preheat, description: Heat the oven}
  - {name: set_timer, description: Start a timer, parameters: {properties: {minutes: {type: integer}}}}
---
Preheat before you set a timer.""",
    "toolsets/log/TOOLSET.md": "---\ndescription: Records\ntools: [{name: log_temperature}]\n---\n",
}


@pytest.fixture(scope="session")
def kitchen(tmp_path_factory, isolated_user):
    """A router that tests must leave as it is."""
    folder = tmp_path_factory.mktemp("kitchen")
    for name, text in KITCHEN.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Router.from_paths(folder, variables={"PLACE": "the Anchor"})
