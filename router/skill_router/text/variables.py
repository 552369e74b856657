"""`{{ NAME }}` in skill text."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

_VARIABLE = re.compile(r"\{\{ *([A-Z_][A-Z0-9_]*) *\}\}")


@dataclass(frozen=True, slots=True)
class Variables:
    values: Mapping[str, str]
    env_prefixes: tuple[str, ...]  # the only environment variables that skill text can read
    environment: Mapping[str, str] | None = None  # in place of this process's

    def plus(self, values: Mapping[str, str] | None) -> Self:
        return replace(self, values={**self.values, **values}) if values else self

    def fill(self, text: str) -> str:
        """One pass, so that a value which looks like a variable stays as it is. So does an unknown name."""
        return _VARIABLE.sub(lambda match: self._value(match[1], match[0]), text)

    def _value(self, name: str, default: str) -> str:
        if name in self.values:
            return str(self.values[name])
        # Skills may write the name with or without its prefix.
        allowed = (prefix + name.removeprefix(prefix) for prefix in self.env_prefixes)
        environment = os.environ if self.environment is None else self.environment
        return next((environment[key] for key in allowed if key in environment), default)
