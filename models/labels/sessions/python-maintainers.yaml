# Model-labelled. A turn is [prompt, relevant ids, acceptable ids]. No skill covers general debugging, rebasing or handing over a session.
skills:
  uv-projects: "Manage environments, lockfiles, workspaces and dependency groups with uv."
  ruff-config: "Configure Ruff rules and formatting; migrate from flake8, isort and black."
  pytest-patterns: "Write pytest tests: fixtures, parametrisation, monkeypatching and markers."
  hypothesis: "Property-based tests and strategies with Hypothesis."
  sphinx-docs: "Sphinx configuration, autodoc, cross references and build warnings."
  mkdocs-material: "Documentation sites with Material for MkDocs."
  pydantic-v2: "Pydantic models, validators and settings, and moving from v1."
  sqlalchemy: "SQLAlchemy 2 queries, sessions and Alembic migrations."
  fastapi: "FastAPI routes, dependencies and response models."
  typer-cli: "Command line apps with Typer."
  pyo3-maturin: "Rust extension modules with PyO3 and maturin."
  cibuildwheel: "Build binary wheels for every platform with cibuildwheel."
  polars: "Polars expressions and lazy frames."
  nox-sessions: "Define Nox sessions across interpreters."
  django-orm: "Django models and querysets."
  strict-typing: "Add and repair type annotations. Use when the user pastes mypy or pyright errors, or asks about generics, overloads, protocols, ParamSpec, stubs or py.typed. Prefers precise types to Any and never silences an error with an ignore comment without saying why the checker is wrong in that particular case."
  packaging: "pyproject.toml metadata, build backends, extras, entry points and what ends up in the sdist and wheel."
  ship-release: "Choose the version, tag, build and publish a package release."
  changelog: "Write changelog entries and release notes from merged work."
  deprecate: "Retire or rename public API safely, with warnings, shims and a removal schedule."
  api-design: "Design a library's public interface: names, signatures, defaults and exceptions."
  async-python: "asyncio tasks, cancellation, timeouts and avoiding a blocked event loop."
  profile-python: "Find CPU and memory hot spots, and benchmark the fix."
  docstrings: "Write consistent docstrings with runnable examples."
  tutorial-writer: "Tutorials, how-to guides and READMEs for newcomers."
  issue-triage: "Sort incoming GitHub issues. Reads each report, looks for duplicates, checks for a reproduction, applies labels and drafts a courteous answer. Use for 'go through the backlog', 'what came in this week', 'is this a dupe', 'close the stale ones', or when handed an issue link and asked what should be done about it."
  review-pr: "Review a pull request or local diff for correctness, compatibility and tests."
  answer-review: "Apply and reply to review comments."
  create-pr: "Open a pull request with a useful description."
  commit: "Create a git commit."
  green-ci: "Investigate failing CI jobs."
  flaky-tests: "Track down order-dependent and intermittent test failures."
  tidy: "Behaviour-preserving refactoring."
  python-versions: "Add support for a new Python version or drop an old one."
  dep-audit: "Check dependencies for advisories, bad bounds and available upgrades."
  vuln-response: "Handle a privately reported vulnerability: assess, patch, write the advisory."
  licence-check: "Open source licence compatibility and attribution."
  community-files: "CONTRIBUTING, governance, issue forms and a code of conduct."
  write-proposal: "Draft an RFC or design proposal with alternatives."
  bisect: "Find the commit that introduced a regression."
  agents-md: "Maintain instruction files for coding agents."
  unity-shaders: "Shader Graph and HLSL for Unity."
  cold-email: "Outbound sales emails that get replies."
  meal-planner: "Weekly menus and shopping lists."
sessions:
  - - ["what came in over the weekend, anything thats a dupe or needs a repro", [issue-triage], []]
    - ["lets look at the windows one", [], [issue-triage]]
    - ["Traceback (most recent call last):\n  File \"src/tabread/io.py\", line 88, in sniff\n    head = f.read(4096)\nUnicodeDecodeError: 'charmap' codec can't decode byte 0x9d", [], []]
    - ["utf-8 by default, yes", [], []]
    - ["regression test, parametrised over a few encodings", [pytest-patterns], []]
    - ["use tmp files not checked in ones", [], [pytest-patterns]]
    - ["412 passed, 3 skipped in 6.21s", [], []]
    - ["commit + pr, closes the issue", [commit, create-pr], []]
    - ["ta", [], []]
  - - ["move us off poetry onto uv", [uv-projects], [packaging]]
    - ["hatchling", [], [packaging]]
    - ["yes delete the old lock", [], []]
    - ["and swap flake8+isort+black for ruff while we're at it", [ruff-config], []]
    - ["100", [], []]
    - ["how many files did that change", [], []]
    - ["yikes ok", [], []]
    - ["installed the wheel in a clean env and the json schemas arent in it", [packaging], []]
    - ["they're there now", [], []]
  - - ["src/tabread/cache.py:41: error: Incompatible return value type (got \"Callable[..., Any]\", expected \"F\")  [return-value]\nFound 1 error in 1 file", [strict-typing], []]
    - ["typing_extensions is already a dep", [], [strict-typing]]
    - ["add a maxsize arg to it", [], []]
    - ["128", [], []]
    - ["None means unbounded", [], []]
    - ["and a clear() method", [], []]
    - ["dont export it", [], []]
    - ["rebase onto main", [], []]
  - - ["i want sep to become delimiter but thousands of people pass sep=. how do we do it without breaking them", [deprecate], [api-design]]
    - ["remove in 4.0", [], [deprecate]]
    - ["both given is a TypeError", [], []]
    - ["update our own callers", [], []]
    - ["examples folder too", [], []]
    - ["add a line for it under unreleased", [changelog], []]
    - ["less formal", [], []]
    - ["ill commit it myself", [], []]
  - - ["first time contributor sent github.com/owner/repo/pull/611, is it any good", [review-pr], []]
    - ["agree on the first, second is taste", [], []]
    - ["they say the parser part is copied from a GPL project. we're MIT. problem?", [licence-check], []]
    - ["damn", [], []]
    - ["ill talk to them", [], []]
    - ["we need a contributing guide that covers this, and proper bug report forms", [community-files], [licence-check]]
    - ["no CLA", [], []]
    - ["half that length", [], []]
  - - ["reading a 200mb file takes 40s and 3 gigs, where does it all go", [profile-python], []]
    - ["theres one in bench/data", [], []]
    - ["do the cheap fix first", [], [profile-python]]
    - ["someone claims 2.8 was twice as fast. find which commit did it", [bisect], [profile-python]]
    - ["of course it was mine", [], []]
    - ["port just the tokenizer to rust w/ pyo3, keep the python fallback", [pyo3-maturin], []]
    - ["_speedups", [], []]
    - ["now we need wheels for mac arm, windows, manylinux and musl", [cibuildwheel], [pyo3-maturin, packaging]]
    - ["no 32 bit", [], []]
    - ["lets leave it overnight", [], []]
  - - ["add a to_markdown() on Table", [], []]
    - ["same args as to_csv where they make sense", [], [api-design]]
    - ["right align numbers", [], []]
    - ["escape pipes", [], []]
    - ["we are not depending on polars for this, i only mentioned it as an example of how the output looks", [], [polars]]
    - ["empty table gives just the header", [], []]
    - ["print one so i can see", [], []]
    - ["none of the methods on that class have docstrings, numpy style with an example each", [docstrings], []]
  - - ["only the 3.14 job is failing, the others are green", [green-ci], [python-versions]]
    - ["ah the annotations thing", [], []]
    - ["lets officially support it, and drop 3.9 at the same time", [python-versions], [deprecate]]
    - ["yes compat.py can go", [], []]
    - ["keep the one helper", [], []]
    - ["is pypy still in the list", [], []]
    - ["leave it", [], []]
    - ["time for 3.2, do the whole thing", [ship-release], [changelog]]
    - ["its up, i can see it on pypi", [], []]
  - - ["WARNING: py:class reference target not found: tabread.types.Row\nWARNING: duplicate object description of tabread.Table\nbuild finished with problems, 37 warnings.", [sphinx-docs], []]
    - ["dont just ignore them", [], [sphinx-docs]]
    - ["copyright year is stale too", [], []]
    - ["people keep saying they dont know where to start. write a 10 minute walkthrough from install to first result", [tutorial-writer], [sphinx-docs]]
    - ["use the penguins file", [], []]
    - ["dont say simply", [], []]
    - ["link it from the index", [], []]
    - ["good enough", [], []]
  - - ["the server package is still on pydantic 1 validators, migrate", [pydantic-v2], []]
    - ["extra fields stay forbidden", [], [pydantic-v2]]
    - ["next file", [], []]
    - ["add a fastapi route for uploading a file and getting the inferred schema back", [fastapi], [pydantic-v2]]
    - ["10mb", [], []]
    - ["413 not 400", [], []]
    - ["on ctrl-c it hangs and then prints Task was destroyed but it is pending!", [async-python], []]
    - ["5 second grace", [], []]
    - ["exits clean now", [], []]
  - - ["got a private report that a crafted zip lets load_archive write outside the target dir. whats the process, and is it real", [vuln-response], []]
    - ["since 2.1", [], [vuln-response]]
    - ["dont push anything yet", [], []]
    - ["raise rather than skip the entry", [], []]
    - ["UnsafePathError", [], []]
    - ["reporter wants to stay anonymous", [], [vuln-response]]
    - ["while im paranoid, any of our deps have known holes?", [dep-audit], []]
    - ["thats dev only, fine", [], []]
  - - ["test_registry fails maybe one run in ten, never on its own", [flaky-tests], [pytest-patterns]]
    - ["seed was 4417", [], [flaky-tests]]
    - ["globals, naturally", [], []]
    - ["reader.py has four near identical loops, collapse them, no behaviour change", [tidy], []]
    - ["thats harder to read than before honestly", [], [tidy]]
    - ["yes that version", [], []]
    - ["id feel safer with generated inputs checking write then read gives back the same thing", [hypothesis], [pytest-patterns]]
    - ["NaN is expected to differ", [], []]
    - ["summarise all this for tomorrow me", [], []]
  - - ["our `tabread version` command should print the python version as well", [], [typer-cli]]
    - ["and platform", [], []]
    - ["the `lint` command output should have line numbers", [], []]
    - ["file:line:col like ruff prints it", [], []]
    - ["1 based", [], []]
    - ["exit 1 if any issues", [], []]
    - ["say problems rather than issues", [], []]
    - ["convert the whole argparse mess to typer with subcommands and completion", [typer-cli], [tidy]]
    - ["same flags exactly", [], [typer-cli]]
  - - ["`strict` is accepted here but never forwarded to `_parse_row`, so it has no effect. Consider passing it through or removing it.", [answer-review], []]
    - ["forward it", [], []]
    - ["theres 4 more on the pr, handle those and reply", [answer-review], []]
    - ["no im keeping that name", [], []]
    - ["squash the fixups", [], [commit]]
    - ["conflict in __init__, keep both", [], []]
    - ["force push is fine its my branch", [], []]
    - ["merged, pull main", [], []]
  - - ["for streaming, should it be read(stream=True) or a separate iter_rows or a Reader object? we'll be stuck with it for years", [api-design], [write-proposal]]
    - ["i hate flags that change the return type", [], [api-design]]
    - ["write it up so the other maintainers can comment, with the rejected ones", [write-proposal], []]
    - ["number 7", [], []]
    - ["status draft", [], []]
    - ["take out the bit about async, thats a separate fight and if its in there the whole thread will be about that instead of the thing i actually need an answer on", [], []]
    - ["fine", [], []]
  - - ["column type guessing treats 007 as an int, it should stay a string", [], []]
    - ["plain 0 is still int", [], []]
    - ["and 0.5 float yes", [], []]
    - ["add a Decimal type as an option", [], []]
    - ["off by default", [], []]
    - ["the error message should name the column", [], []]
    - ["quote it", [], []]
    - ["no changelog for this, it hasnt been released yet anyway", [], []]
  - - ["add django and sqlalchemy to the 'used with' list in the readme", [], []]
    - ["alphabetical", [], []]
    - ["the licence badge points at master, should be main", [], []]
    - ["remove the gitter one", [], []]
    - ["actually write the sqlalchemy exporter, Table to a db table with bulk insert in one transaction", [sqlalchemy], []]
    - ["if it exists, raise", [], []]
    - ["batches of 1000", [], []]
    - ["you keep running pip directly. put it somewhere permanent that this repo uses uv run", [agents-md], [uv-projects]]
  - - ["Implement the following plan:\n\n# Comment lines\n1. Add `comment` to Dialect\n2. Skip matching lines in the tokenizer\n3. Keep line numbers correct in errors", [], []]
    - ["only at line start", [], []]
    - ["not inside quotes obviously", [], []]
    - ["go on", [], []]
    - ["now the last row goes missing when theres no trailing newline", [], []]
    - ["why did that work before", [], []]
    - ["i see", [], []]
    - ["anything we missed in this branch?", [review-pr], []]
    - ["fix 1, leave 2", [], []]
  - - ["whats the default for skip_blank", [], []]
    - ["where is that set", [], []]
    - ["make repr show the shape", [], []]
    - ["rows x cols", [], []]
    - ["add __len__ too", [], []]
    - ["hm that makes empty tables falsy. is that bad", [], [api-design]]
    - ["lists do it, fine", [], []]
    - ["delete scratch.py", [], []]
  - - ["please add in the sample datasets one for weather, is small csv i put in downloads folder of repo", [], []]
    - ["name it weather_daily", [], []]
    - ["the column release_date in the movies one must be date not text", [], []]
    - ["and profile is a bad name for the summary function, it is private so just rename to describe", [], [tidy]]
    - ["yes everywhere", [], []]
    - ["CI is green already i checked", [], []]
    - ["one nox session to run tests against lowest pinned deps on each python", [nox-sessions], [uv-projects]]
    - ["call it minimums", [], []]
  - - ["logging is too chatty, drop the per chunk message to debug", [], []]
    - ["and use the module logger not root", [], []]
    - ["any prints left?", [], []]
    - ["that one is intentional", [], []]
    - ["add a progress callback instead", [], []]
    - ["bytes read and total", [], []]
    - ["total can be None for pipes", [], []]
    - ["wrap it up in a commit", [commit], []]
  - - ["support .gz paths transparently", [], []]
    - ["by extension is enough", [], []]
    - ["bz2 and xz too since theyre stdlib", [], []]
    - ["not zstd, no new dependency", [], []]
    - ["writing as well", [], []]
    - ["level 6", [], []]
    - ["the person on the issue confirmed it works for them", [], []]
    - ["pr can wait till monday", [], []]
  - - ["add head(n) and tail(n)", [], []]
    - ["default 5", [], []]
    - ["negative n just raises", [], []]
    - ["return a copy", [], []]
    - ["you changed the quotes in the whole file, put them back", [], []]
    - ["move them under select()", [], []]
    - ["yep", [], []]
    - ["what else was on my list", [], []]
