import json
from statistics import fmean

from skill_router import Router
from skill_router.evaluation import evaluate


def test_eval_agrees_with_a_direct_count(bench):
    suites, chatter = (
        [bench / "suites/buildkite", bench / "suites/addy"],
        bench / "no-skill/work-chatter.jsonl",
    )
    rows = {
        path: [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        for path in [chatter, *(suite / "queries.jsonl" for suite in suites)]
    }
    counts = {name: [] for name in ("top_1", "served", "count", "false_fire", "near_miss", "off_topic")}
    for suite, other in (suites, suites[::-1]):
        router = Router.from_paths(suite / "skills")
        for row in rows[suite / "queries.jsonl"] + rows[chatter]:
            decision = router.route(row["query"])
            ids = {skill.id for skill in decision.selected}
            if relevant := row.get("relevant"):
                counts["top_1"].append(decision.ranking[0].id in relevant)
                counts["served"].append(bool(ids & set(relevant)))
                counts["count"].append(len(ids))
            if relevant == []:
                counts["false_fire"].append(bool(ids))
            if row.get("forbidden"):
                counts["near_miss"].append(bool(ids & set(row["forbidden"])))
        for row in [row for row in rows[other / "queries.jsonl"] if row.get("relevant")][::5]:
            counts["off_topic"].append(bool(router.route(row["query"]).selected))

    metrics = evaluate(suites, no_skill=chatter, off_topic=["buildkite", "addy"]).metrics
    for name, values in counts.items():
        assert (metrics[name].value, metrics[name].n) == (fmean(values), len(values)), name


def test_distractors_pad_the_catalogue_but_take_no_label(cases_file, write, skills, tmp_path):
    write({"sql/SKILL.md": "---\ndescription: Tune SQL.\naliases: [tea]\n---\nIndex."}, skills)
    others = {f"{id}/SKILL.md": "---\ndescription: Brew green tea.\n---\nSteep." for id in ("pdf", "tea")}
    rows = [
        {"query": "merge these PDF files", "relevant": ["pdf"]},
        {"query": "tune SQL", "relevant": ["tea"]},
    ]
    plain = evaluate(cases_file(rows))
    padded = evaluate(cases_file(rows), distractors=write(others, tmp_path / "others"))
    assert [outcome.ranking[0].id for outcome in padded.outcomes] == ["pdf", "sql"]
    assert padded.metrics["top_1"].value == 1
    assert padded.descriptions["office"] == {**plain.descriptions["office"], "tea": "Brew green tea."}
    assert padded.metrics["listing_tokens"].value > plain.metrics["listing_tokens"].value


def test_history_reaches_the_router(cases_file):
    row = {"query": "ok", "relevant": ["bread"], "history": [{"role": "user", "content": "use @bread"}]}
    assert evaluate(cases_file([row])).metrics["served"].value == 1
