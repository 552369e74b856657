"""Where speed is measured: a home of its own with a copy of the library, and inputs that do not repeat."""

import json
import os
import random
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from tempfile import mkdtemp

from huggingface_hub.constants import HF_HUB_CACHE

from skill_router import Router
from skill_router.evaluation import read_suite

QUICK_SKILLS = 100


class Sandbox:
    def __init__(self, bench: Path, home: Path, quick: bool) -> None:
        self.bench, self.home, self.quick, self._random = bench, home, quick, random.Random(0)
        self.library = home / ".claude" / "skills"  # where the hook looks
        for folder in sorted((bench / "library" / "skills").iterdir())[: QUICK_SKILLS if quick else None]:
            if not (copy := self.library / folder.name).exists():
                shutil.copytree(folder, copy, copy_function=shutil.copyfile)
        self._edited, *self._files = sorted(self.library.glob("*/SKILL.md"))

        for name in [name for name in os.environ if name.startswith(("XDG_", "CLAUDE_", "SKILL_ROUTER_"))]:
            del os.environ[name]
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is not compiled at each start
        os.environ.update(HOME=str(home), HF_HUB_CACHE=HF_HUB_CACHE)
        os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parents[1])  # for a peer in its own process
        os.chdir(self.project("work"))

        self.messages = cycle(self._shuffled(bench / "suites" / "pm"))
        self._earlier = self._shuffled(bench / "suites" / "nvidia")

    @cached_property
    def router(self) -> Router:
        return Router.from_paths(self.library)

    def project(self, name: str) -> Path:
        (self.home / name / ".git").mkdir(parents=True, exist_ok=True)
        return self.home / name

    def few(self, count: int) -> int:
        return max(count // 10, 1) if self.quick else count

    def take(self, count: int) -> list[str]:
        return list(islice(self.messages, self.few(count)))

    def history(self, turns: int) -> list[dict[str, str]]:
        history = []
        for _ in range(turns):
            history.append({"role": "user", "content": self.new_text()})
            history.append({"role": "assistant", "content": self.paste(1000)})
        return history

    def paste(self, characters: int) -> str:
        """Prose and code, from skill files drawn at random."""
        text = ""
        while len(text) < characters:
            text += self._random.choice(self._files).read_text(encoding="utf-8-sig")
        return text[-characters:]

    def edit(self) -> None:
        """Give one skill a new description, so that there is something to embed."""
        description = json.dumps(self.new_text())
        self._edited.write_text(f"---\ndescription: {description}\n---\n{self.paste(8000)}", encoding="utf-8")

    @contextmanager
    def empty_cache(self) -> Iterator[None]:
        os.environ["SKILL_ROUTER_CACHE"] = mkdtemp(dir=".")
        try:
            yield
        finally:
            del os.environ["SKILL_ROUTER_CACHE"]

    def new_text(self) -> str:
        return f"{self._random.choice(self._earlier)} {self._random.randrange(10**6)}"

    def _shuffled(self, suite: Path) -> list[str]:
        queries = list(dict.fromkeys(case.query for case in read_suite(suite).cases))
        return self._random.sample(queries, len(queries))
