"""Folders that are not searched for skills: those of tools and packages, and archives."""

import re

# Any other dot-named folder may be a category, as `.curated` and `.system` are.
TOOL_FOLDERS = frozenset(
    """.git .hg .svn .bzr .jj .sl _darcs CVS .worktrees .idea .vs .vscode .vscode-server .history .obsidian
    .devcontainer .husky .circleci .stversions .snapshots __MACOSX .cache .local .tmp .temp .direnv .env
    node_modules bower_components .npm .nvm .yarn .pnpm .pnpm-store .bun .next .nuxt .svelte-kit .output
    .turbo .vercel .parcel-cache site-packages dist-packages __pypackages__ __pycache__ .venv .tox .nox .eggs
    .pixi .conda .pyenv .mypy_cache .pytest_cache .ruff_cache .hypothesis .ipynb_checkpoints .build .bundle
    .cargo .rustup .gradle .m2 .dart_tool .terraform""".split()  # noqa: SIM905
)
# A folder that holds one of these is a virtual environment or a cache, whatever its name.
TOOL_MARKERS = frozenset(("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"))
# Inside a skill's folder, these hold its supporting files.
SUPPORT_FOLDERS = frozenset(("examples", "references", "assets", "scripts", "tests", "evals", "fixtures"))
# So do these, but one may also be a skill itself, about templates.
TEMPLATE_FOLDERS = frozenset(("templates", "template"))

ARCHIVE_WORDS = "archive[ds]?|attic|backups?|bak|deprecated|disabled|obsolete|old|orig|retired|trash|unused"
_ARCHIVED = re.compile(rf"(?:^_+|\.)(?:{ARCHIVE_WORDS})[\d._ T-]*$|~$", re.IGNORECASE)


def is_archived(name: str) -> bool:
    """`_archive`, `.old` or `deploy.bak`, but not `archive` or `db-backup`, which may be skills."""
    return bool(_ARCHIVED.search(name))
