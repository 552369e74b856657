# Model-labelled training catalogue.
skills:
  "review": "Review a change before it is merged. Use for pull requests, patches and diffs."
  "debug": "Find the root cause of a defect and fix it. Use when software fails or behaves unexpectedly."
  "tests": "Write and maintain automated tests. Use to cover new or existing behaviour at unit, integration or end-to-end level."
  "refactor": "Improve the structure and readability of working code without altering its behaviour."
  "git": "Handle version control: branches, commits, history, merges and recovery of lost work."
  "database": "Design schemas, write migrations and tune SQL queries for relational databases."
  "docs": "Write developer documentation such as READMEs, guides, reference pages and code comments."
  "appsec": "Find and fix security weaknesses in application code, including input handling, authentication and access control."
  "dependencies": "Add, upgrade and remove third-party packages and resolve version conflicts."
  "frontend": "Build and fix web user interfaces: components, styling, responsive layout and accessibility."
bodies:
  "review": |
    Read the ticket first, then the whole diff, before leaving any comment.

    ## What to check
    1. Does the change do what its author says, and nothing unrelated?
    2. Look for off-by-one mistakes, unhandled errors, null values and shared mutable state.
    3. Check that new behaviour is covered and that the assertions could actually fail.
    4. Open the callers of any function whose signature or meaning changed.
    5. Leave formatting to the linter.

    ## How to comment
    Label each remark **blocker**, **suggestion** or **nit**. Quote the file and line, say what could go wrong and offer a concrete alternative. Ask a question when the intent is unclear. If the diff exceeds about 400 lines, suggest a split.

    Finish with a verdict: approve, approve with small edits, or request changes. Say which parts you did not read or could not run.
  "debug": |
    Do not edit anything until you can make the failure happen on demand.

    1. Write down what was expected and what happened, with the exact message.
    2. Read the stack trace to the first frame in our own code.
    3. Ask what changed: commits, configuration, input data, clock or environment.
    4. Shrink the input until nothing more can be removed.
    5. Form one guess at a time and check it with a breakpoint or a temporary print.
    6. Bisect the history when a known good version exists.

    For intermittent failures, suspect ordering, races, time zones and uninitialised state. Loop the reproduction a hundred times and count.

    Fix the cause rather than catching the exception. Look for the same mistake nearby, remove temporary output, and explain in two sentences why it broke and why the fix works.
  "tests": |
    Use the runner the repository already has and copy the layout of neighbouring files.

    - Name each test after the behaviour it protects.
    - Arrange, act, assert; keep one reason to fail per test.
    - Cover the ordinary case, empty input, boundaries and the error path.
    - Prefer a parametrised table to several near copies.
    - Mock only at the edges: network, clock, randomness and third-party services.
    - Build data with small factories rather than large shared fixtures.
    - Never sleep; wait on a condition.

    Browser tests are expensive, so reserve them for journeys that earn money or lock people out. Select elements by role or label.

    Break the code deliberately once to see the new test go red. Run the whole suite in random order before finishing, and report any uncovered branches that matter instead of chasing a percentage.
  "refactor": |
    Start from a green suite and a clean working tree. If nothing protects the code, record its current outputs first.

    ## Usual moves
    - Rename things to say what they hold or do.
    - Replace deep nesting with early returns.
    - Extract a function when a block needs a comment to explain it.
    - Merge duplicates once the third copy appears.
    - Split modules that change for unrelated reasons.
    - Delete unreachable code and unused parameters.
    - Inline abstractions that have a single trivial user.

    Make one move at a time and run the checks after each. Keep public signatures stable, or update every caller in the same commit.

    Do not mix in fixes or features. If you notice a defect, note it for a separate change. Stop when the next planned piece of work would be easy to make.
  "git": |
    Run `git status` and `git log --oneline --graph` before suggesting anything.

    ## Everyday rules
    Branch from main and keep branches short-lived. Each commit holds one logical change, with an imperative subject under sixty characters and a body that says why. Stage by hunk when edits are mixed.

    ## Rewriting
    Rebase and squash only what nobody else has pulled. Push with `--force-with-lease`. On shared branches, undo with `git revert`. Use `git cherry-pick -x` to carry a fix to a release branch.

    ## Conflicts
    Read both sides and their common ancestor. Regenerate lock files rather than merging them by hand, then build before continuing.

    ## Recovery
    Make a backup branch before any risky step. The reflog finds commits after a bad reset, a deleted branch or a detached HEAD. Ask before any command that discards uncommitted edits.
  "database": |
    Confirm the engine, its version and rough table sizes first.

    ## Modelling
    Give every table a primary key. Express rules as foreign keys, unique constraints and NOT NULL. Use a join table for many-to-many relations, decimals for money and UTC for timestamps.

    ## Queries
    Run `EXPLAIN ANALYZE` with realistic data. Compare estimated with actual rows and refresh statistics when they differ widely. Put equality columns first in a composite index. Functions and casts on a column usually prevent index use. Watch for joins that multiply rows, and prefer keyset paging to large offsets.

    ## Migrations
    Add columns as nullable, backfill in batches, then tighten. Build indexes concurrently and set a lock timeout. Keep transactions short and touch rows in a consistent order. Every migration needs a way back, rehearsed on a copy of the data.
  "docs": |
    Decide who is reading and what they want to get done before writing.

    A README states what the project is for, how to install it, one working example and where to get help. A how-to guide lists numbered steps toward a single goal. Reference pages give every parameter, its default, the return value and possible errors. An architecture note explains the main parts and why they are arranged that way.

    - Run every command you include, from a clean checkout.
    - Use short sentences and the present tense.
    - Define each abbreviation on first use.
    - Comments explain why; the code already shows what.
    - Link to a fact rather than repeating it.

    Keep pages beside the code they describe and change them in the same commit. Remove outdated material, since a wrong instruction costs more than a missing one.
  "appsec": |
    Trace untrusted data from where it enters to where it is used.

    ## Checklist
    - Bind query parameters; never concatenate them into SQL or shell commands.
    - Escape output for its context and set a content security policy.
    - Check ownership on the server for every object a request names.
    - Hash passwords with Argon2 or bcrypt and throttle sign-in attempts.
    - Mark session cookies Secure, HttpOnly and SameSite.
    - Make reset tokens random, single-use and short-lived.
    - Restrict upload types and sizes, and normalise file paths.
    - Allow-list destinations when fetching a supplied URL.
    - Keep keys out of source and logs; rotate any that were exposed.

    For each finding, give the location, who could exploit it, the likely damage and the smallest sound fix. Rank by severity. Use established libraries instead of writing cryptography.
  "dependencies": |
    Use the package manager whose lock file is checked in, and never edit that file by hand.

    ## Adding
    Check the licence, recent maintenance, install size and the number of transitive packages. Prefer the standard library for small needs.

    ## Upgrading
    1. List what is outdated and read the release notes.
    2. Group patch and minor bumps together.
    3. Take major versions one at a time, running any supplied codemod.
    4. Clear deprecation warnings, then run the full suite.

    ## Conflicts
    Print the tree to find who requires each version. Upgrade the parent before reaching for an override. When you must pin, leave a comment saying why and when the pin can go.

    Remove packages that nothing imports. Finish with a clean install to confirm that the lock file reproduces the same environment on another machine.
  "frontend": |
    Look for an existing component before making a new one, and take colours and spacing from the shared tokens.

    - Begin with semantic HTML: real buttons, labels and headings.
    - Lay out with flexbox or grid, starting at the narrowest screen.
    - Avoid fixed heights; let long text wrap or truncate deliberately.
    - Keep state close to where it is used and derive what you can.
    - Design the loading, empty, error and disabled states.
    - Show validation messages beside the field concerned.
    - Make everything reachable by keyboard, with visible focus.
    - Keep text contrast at 4.5 to 1 or better.

    For stacking or overflow trouble, inspect the ancestors before adding overrides. Check the result at phone, tablet and desktop widths, in both themes and at double zoom. Attach before and after screenshots.
cases:
  - {query: "sanity check my MR", relevant: ["review"], group: "terse"}
  - {query: "LGTM or not?", relevant: ["review"], group: "terse"}
  - {query: "anything dumb in these commits?", relevant: ["review"], group: "terse"}
  - {query: "roast what I just pushed", relevant: ["review"], group: "terse"}
  - {query: "The intern's first contribution is waiting on me and I'm swamped. Read it and tell me what to send back.", relevant: ["review"], group: "plain"}
  - {query: "I've finished the invoice export and want someone to pick holes in it before the team sees it.", relevant: ["review"], group: "plain"}
  - {query: "Would you be comfortable letting this branch into main as it stands?", relevant: ["review"], group: "plain"}
  - {query: "KeyError 'user_id', no idea why", relevant: ["debug"], group: "terse"}
  - {query: "script just hangs forever", relevant: ["debug"], group: "terse"}
  - {query: "getting NaN in the totals", relevant: ["debug"], group: "terse"}
  - {query: "crashes only on the second click", relevant: ["debug"], group: "terse"}
  - {query: "Reminders go out a day early, but only for people in Australia.", relevant: ["debug"], group: "plain"}
  - {query: "It runs on my laptop and falls over on my colleague's with the same input. I've been staring at it for hours.", relevant: ["debug"], group: "plain"}
  - {query: "Since Friday about one import in ten silently drops the last row.", relevant: ["debug"], group: "plain"}
  - {query: "specs for the cart reducer", relevant: ["tests"], group: "terse"}
  - {query: "how to mock datetime.now", relevant: ["tests"], group: "terse"}
  - {query: "get coverage up on billing.py", relevant: ["tests"], group: "terse"}
  - {query: "playwright for the signup flow", relevant: ["tests"], group: "terse"}
  - {query: "Nothing would tell us if somebody broke the refund rules. Put a safety net around them.", relevant: ["tests"], group: "plain"}
  - {query: "I check the same six inputs by hand after every edit. Have pytest do it.", relevant: ["tests"], group: "plain"}
  - {query: "Our suite calls the real payment provider. Swap in a fake so it can run offline.", relevant: ["tests"], group: "plain"}
  - {query: "break up this god class", relevant: ["refactor"], group: "terse"}
  - {query: "DRY up these three handlers", relevant: ["refactor"], group: "terse"}
  - {query: "too many nested ifs", relevant: ["refactor"], group: "terse"}
  - {query: "tidy this, keep output identical", relevant: ["refactor"], group: "terse"}
  - {query: "This file is 2,000 lines and everyone's afraid of it. It works, I just want to be able to find things.", relevant: ["refactor"], group: "plain"}
  - {query: "The variables are all called tmp, data2 and x. Make it so the next person can follow along.", relevant: ["refactor"], group: "plain"}
  - {query: "We pass the same nine arguments through five functions and it's getting silly.", relevant: ["refactor"], group: "plain"}
  - {query: "undo my last push", relevant: ["git"], group: "terse"}
  - {query: "detached HEAD, help", relevant: ["git"], group: "terse"}
  - {query: "committed to main by accident", relevant: ["git"], group: "terse"}
  - {query: "squash the wip noise", relevant: ["git"], group: "terse"}
  - {query: "I did a hard reset and my whole afternoon is gone. Can I get it back?", relevant: ["git"], group: "plain"}
  - {query: "I need just that one fix from develop on the 3.1 line, not everything else.", relevant: ["git"], group: "plain"}
  - {query: "I pulled and now the file is full of <<<<<<< and I don't know which half to keep.", relevant: ["git"], group: "plain"}
  - {query: "seq scan on 40M rows, why", relevant: ["database"], group: "terse"}
  - {query: "left join doubles my counts", relevant: ["database"], group: "terse"}
  - {query: "add NOT NULL column without locking", relevant: ["database"], group: "terse"}
  - {query: "tables for students, courses and enrolments", relevant: ["database"], group: "terse"}
  - {query: "I want each customer's most recent order, and my GROUP BY keeps giving me the wrong one.", relevant: ["database"], group: "plain"}
  - {query: "Page 1 of the list comes back instantly from MySQL but page 5,000 takes half a minute.", relevant: ["database"], group: "plain"}
  - {query: "Should tags be a JSON column or their own table? We'll need to filter by them a lot.", relevant: ["database"], group: "plain"}
  - {query: "docstrings for this module", relevant: ["docs"], group: "terse"}
  - {query: "need a quickstart", relevant: ["docs"], group: "terse"}
  - {query: "write a CONTRIBUTING.md", relevant: ["docs"], group: "terse"}
  - {query: "JSDoc the public methods", relevant: ["docs"], group: "terse"}
  - {query: "Every new starter asks me how to get the project running. I'd like a page to point them to.", relevant: ["docs"], group: "plain"}
  - {query: "We're open-sourcing the library and the repo's front page is just its name.", relevant: ["docs"], group: "plain"}
  - {query: "The only way to learn what the config options do is to read the source. Write them all up.", relevant: ["docs"], group: "plain"}
  - {query: "is this open to XSS", relevant: ["appsec"], group: "terse"}
  - {query: "IDOR on /invoices", relevant: ["appsec"], group: "terse"}
  - {query: "safe way to store passwords", relevant: ["appsec"], group: "terse"}
  - {query: "OWASP pass on the login code", relevant: ["appsec"], group: "terse"}
  - {query: "Someone emailed to say they can download any file from our server by putting ../ in the name.", relevant: ["appsec"], group: "plain"}
  - {query: "We only hide the admin button in the UI. Could a normal user still call the route?", relevant: ["appsec"], group: "plain"}
  - {query: "The reset link is just the user's ID in base64 and that makes me nervous.", relevant: ["appsec"], group: "plain"}
  - {query: "npm ERESOLVE again", relevant: ["dependencies"], group: "terse"}
  - {query: "bump Django 4 to 5", relevant: ["dependencies"], group: "terse"}
  - {query: "thirty dependabot PRs piling up", relevant: ["dependencies"], group: "terse"}
  - {query: "pip can't satisfy numpy pins", relevant: ["dependencies"], group: "terse"}
  - {query: "We haven't updated a single library in two years. What's the least painful way to catch up?", relevant: ["dependencies"], group: "plain"}
  - {query: "Somehow there are three copies of lodash in node_modules and I want to know who pulls them in.", relevant: ["dependencies"], group: "plain"}
  - {query: "Half the stuff in package.json probably isn't imported anywhere. Throw out what we don't need.", relevant: ["dependencies"], group: "plain"}
  - {query: "center this div", relevant: ["frontend"], group: "terse"}
  - {query: "tooltip hides behind the header", relevant: ["frontend"], group: "terse"}
  - {query: "add a dark mode toggle", relevant: ["frontend"], group: "terse"}
  - {query: "sideways scroll on iPhone", relevant: ["frontend"], group: "terse"}
  - {query: "The cards look fine on my monitor but pile on top of each other on a tablet.", relevant: ["frontend"], group: "plain"}
  - {query: "You can't get to the menu with the Tab key and VoiceOver just says 'button'.", relevant: ["frontend"], group: "plain"}
  - {query: "I need a date range picker in React that matches the rest of our forms.", relevant: ["frontend"], group: "plain"}
  - {query: "marinade for twelve chicken thighs", relevant: [], group: "none"}
  - {query: "depreciation schedule for a delivery van", relevant: [], group: "none"}
  - {query: "fractions lesson for nine-year-olds", relevant: [], group: "none"}
  - {query: "size a joist for four metres", relevant: [], group: "none"}
  - {query: "press release for our bakery opening", relevant: [], group: "none"}
  - {query: "rehab exercises after ankle sprain", relevant: [], group: "none"}
  - {query: "transpose this hymn to D", relevant: [], group: "none"}
  - {query: "Our tenant is two months behind on rent and I need to send a formal notice.", relevant: [], group: "none"}
  - {query: "Plan a crop rotation for three fields that have had wheat on them for four years.", relevant: [], group: "none"}
  - {query: "I have to seat 140 wedding guests and keep two sides of the family apart.", relevant: [], group: "none"}
  - {query: "Work out fair commission tiers for our five sales reps.", relevant: [], group: "none"}
  - {query: "Write wall labels for a museum exhibition of Victorian tools.", relevant: [], group: "none"}
  - {query: "Our choir is applying to the arts council for tour funding and the form is due Friday.", relevant: [], group: "none"}
  - {query: "Which customs forms do I need to send a pallet of wine to Norway?", relevant: [], group: "none"}
  - {query: "Draw up next month's nursing rota so that nobody does more than three nights running.", relevant: [], group: "none"}
conversations: []
