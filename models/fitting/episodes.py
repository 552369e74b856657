"""The scorer's training data: each prompt beside its own catalogue, and beside variations on it.

The variations teach it that a skill's body, its examples and its number of rivals say nothing about the need.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from fitting.folds import OFF_TOPIC_SUITES
from fitting.labelled import Labelled, Prompt, Source
from skill_router import Skill
from skill_router.index.passages import passages
from skill_router.index.terms import words

T = TypeVar("T")
Catalogue = tuple[Skill, ...]

KIND_CATALOGUES = 250
MOST_PROMPTS = 1000  # of a source that has no sessions
SUBSET_SIZES = (1, 2, 3, 5, 10, 20, 60)
JOINS = (" Also, ", " and ", ", then ", ". ", "\n- ")
JOINED_CHARACTERS = 130
UNRELATED = (*OFF_TOPIC_SUITES, "uipath", "mongodb")  # no skill of one serves the prompts of another


@dataclass(frozen=True, slots=True, eq=False)
class Episode:
    variation: str
    source: Source  # of the skills
    skills: Catalogue
    prompt: Prompt

    @property
    def has_context(self) -> bool:
        return bool(self.prompt.earlier or self.prompt.agent_message or self.prompt.files)


def episodes(labelled: Labelled) -> list[Episode]:
    random, found = Random(0), list[Episode]()
    library = tuple(skill for each in labelled.sources if each.kind == "library" for skill in each.skills)
    for source in (source for source in labelled.sources if source.prompts):
        variations = _Variations(source, labelled, random)
        is_sessions = source.kind in ("field", "sessions", "projects", "written", "dialogues")
        found += variations.of_sessions() if is_sessions else variations.of_requests(library)
    return [*found, *_by_kinds(labelled, random)]


def _by_kinds(labelled: Labelled, random: Random) -> Iterator[Episode]:
    """Small catalogues, and prompts that use a word of a skill name, whether or not they ask for it."""
    known = {prompt.text for source in labelled.sources if source.is_public for prompt in source.prompts}
    said = {text: set(words(text)) for text in labelled.asked if text not in known}
    offered = [each for each in labelled.offered if not each[0].path]
    weights = [4 if general else 1 for _, general, _ in offered]
    for number in range(min(KIND_CATALOGUES, len(offered))):
        drawn = random.choices(offered, weights, k=random.choice([3, 6, 12, 25]))
        kinds = {skill.id: general for skill, general, _ in drawn}
        skills = tuple({skill.id: skill for skill, _, _ in drawn}.values())
        names = {word for skill in skills for word in words(passages(skill).name)}
        texts = [text for text, own in said.items() if own & names]
        source = Source(f"work-{number}", "work", skills, ())
        for text in random.sample(texts, min(len(texts), 30)):
            asked, nearby = ([id for id in kinds if set(kinds[id]) & set(of)] for of in labelled.asked[text])
            yield Episode("kinds", source, skills, Prompt(text, asked, nearby))


def alone(prompt: Prompt) -> Prompt:
    """Without its context, a reply does not say which skill it needs."""
    if prompt.move in ("f", "y") and prompt.relevant:
        prompt = replace(prompt, relevant=(), acceptable=prompt.relevant if prompt.move == "f" else ())
    return replace(prompt, earlier=(), agent_message="", files=())


class _Variations:
    def __init__(self, source: Source, labelled: Labelled, random: Random) -> None:
        self._source, self._labelled, self._random = source, labelled, random
        self._skills = tuple(source.skills)
        self._bare = tuple(replace(skill, body="") for skill in source.skills)
        self._has_bodies = any(len(skill.body or "") > 3 * len(skill.description) for skill in source.skills)
        self._requests = [alone(p) for p in source.prompts if p.relevant and p.move in ("", "n")]

    def of_sessions(self) -> Iterator[Episode]:
        source, prompts = self._source, list(map(alone, self._source.prompts))
        yield from self._each("own", self._skills, prompts)
        share = 0.25 if source.kind == "sessions" else 1  # those have no agent's messages or files
        yield from self._each(
            "context", self._skills, map(self._in_context, self._share(source.prompts, share))
        )
        if self._has_bodies:
            yield from self._each("bare", self._bare, self._share(prompts, 0.35))
        for skills, share in ((self._skills, 0.3), (self._bare, 0.2)):
            examples = [self._labelled.examples.get((source.name, skill.id), []) for skill in skills]
            if any(examples):
                yield from self._each(
                    "examples", self._with_examples(skills, examples), self._share(prompts, share)
                )
        for _ in range(len(prompts) // 50):
            yield from self._each("subset", self._subset(self._skills), self._some(prompts, 12))
        if not source.is_public:
            yield from self._joined()
            yield from self._remarks(self._skills, 8)

    def of_requests(self, library: Catalogue) -> Iterator[Episode]:
        source, requests = self._source, self._requests
        prompts = self._some(source.prompts, MOST_PROMPTS)
        yield from self._each(
            "own", self._skills, (alone(p) if p.session or not p.earlier else p for p in prompts)
        )
        yield from self._each("context", self._skills, self._share([p for p in prompts if p.session], 0.4))
        yield from self._remarks(self._skills, 50)
        if not requests:
            return
        if self._has_bodies:
            yield from self._each("bare", self._bare, self._some(list(map(alone, prompts)), 120))
            yield from self._remarks(self._bare, 15)
        if source.name in UNRELATED and library:
            yield from self._each("padded", self._skills + library, self._some(requests, 120))
        yield from self._off_topic(self._skills, 200)
        yield from self._off_topic(self._bare, 40)
        yield from self._subsets()
        yield from self._joined()
        yield from self._continued()
        if len(self._skills) < 300:
            yield from self._with_requests_as_examples()
        if not source.is_public and len(self._skills) < 300:
            yield from self._with_exclusions()

    def _each(self, variation: str, skills: Catalogue, prompts: Iterable[Prompt]) -> Iterator[Episode]:
        return (Episode(variation, self._source, skills, prompt) for prompt in prompts)

    def _in_context(self, prompt: Prompt) -> Prompt:
        """Callers give different parts of the context. With history, a follow-up keeps its task's skill."""
        if prompt.agent_message and self._random.random() < 0.25:
            return replace(prompt, earlier=(), files=())
        going_on = [id for id in prompt.acceptable if id in prompt.welcome and prompt.move == "f"]
        files = prompt.files if self._random.random() < 0.7 else ()
        return replace(prompt, relevant=[*(prompt.relevant or ()), *going_on], files=files)

    def _remarks(self, skills: Catalogue, count: int) -> Iterator[Episode]:
        return self._each("remark", skills, self._some(self._labelled.remarks, count))

    def _off_topic(self, skills: Catalogue, count: int) -> Iterator[Episode]:
        """Real tasks for which the catalogue has no skill."""
        source = self._source
        if source.name in UNRELATED:
            others = [each for each in self._labelled.sources if each.name in UNRELATED]
        else:
            others = [each for each in self._labelled.sources if each.kind == source.kind == "catalogues"]
            count //= 4
        texts = [
            p.text
            for each in others
            if each is not source
            for p in each.prompts
            if p.relevant and not p.earlier
        ]
        return self._each("off topic", skills, (Prompt(text, ()) for text in self._some(texts, count)))

    def _subsets(self) -> Iterator[Episode]:
        """A request whose skills are absent needs none, unless a vendor's sibling skill may do."""
        is_broad = not (self._source.is_public and self._has_bodies)
        for _ in range(min(len(self._requests) // 12, 60)):
            needed = self._random.choice(self._requests).relevant or ()
            skills = self._subset(self._random.choice([self._skills, self._bare]), holding=needed[0])
            ids = {skill.id for skill in skills}
            served = [prompt for prompt in self._requests if not ids.isdisjoint(prompt.relevant or ())]
            unserved = [
                p for p in self._some(self._requests, 3) if is_broad and ids.isdisjoint(p.relevant or ())
            ]
            yield from self._each("subset", skills, [*self._some(served, 3), *unserved])

    def _joined(self) -> Iterator[Episode]:
        """Two or three requests in one message."""
        short = [prompt for prompt in self._requests if len(prompt.text) < JOINED_CHARACTERS]
        for _ in range(min(len(short) // 6, 60)):
            parts = self._random.sample(short, self._random.choice([2, 2, 3]))
            text = self._random.choice(JOINS).join(part.text for part in parts)
            relevant = [id for part in parts for id in part.relevant or ()]
            acceptable = [id for part in parts for id in part.acceptable]
            yield from self._each("joined", self._skills, [Prompt(text, relevant, acceptable, move="m")])

    def _continued(self) -> Iterator[Episode]:
        """A request, and after it a go-ahead, a goodbye or another request."""
        replies = [remark for remark in self._labelled.remarks if remark.move]
        for first in self._some(self._requests, 40):
            then = self._random.choice(self._random.choice([replies or self._requests, self._requests]))
            relevant = first.relevant if then.move == "y" else then.relevant
            yield from self._each(
                "continued", self._skills, [replace(then, relevant=relevant, earlier=[first.text])]
            )

    def _with_requests_as_examples(self) -> Iterator[Episode]:
        own = [[p.text for p in self._requests if p.relevant == [skill.id]] for skill in self._skills]
        examples = [self._some(texts, min(len(texts) // 2, 8)) for texts in own]
        skills = self._with_examples(self._random.choice([self._skills, self._bare]), examples)
        used = {text for skill in skills for text in skill.examples}
        rest = [alone(prompt) for prompt in self._source.prompts if prompt.text not in used]
        yield from self._each("examples", skills, self._some(rest, min(len(rest) // 2, 200)))
        yield from self._off_topic(skills, 60)
        yield from self._remarks(skills, 15)

    def _with_exclusions(self) -> Iterator[Episode]:
        """A third of the skills go, and another says that it is not for their work."""
        skills = self._some(self._skills, len(self._skills))
        gone, left = skills[: len(skills) // 3], skills[len(skills) // 3 :]
        for skill in gone:
            words = set(passages(skill).heading.lower().split())
            place = max(range(len(left)), key=lambda i: len(words & set(left[i].description.lower().split())))
            topic = passages(skill).summary.split(". ")[0].rstrip(".")
            left[place] = replace(left[place], description=f"{left[place].description}\nNot for {topic}.")
        return self._each("exclusions", tuple(left), self._some(self._requests, 60))

    def _with_examples(self, skills: Catalogue, examples: Sequence[Sequence[str]]) -> Catalogue:
        counts = (self._random.choice([0, 2, 4, 8, 8, 8]) for _ in skills)
        return tuple(
            replace(s, examples=each[:n]) for s, each, n in zip(skills, examples, counts, strict=True)
        )

    def _subset(self, skills: Catalogue, holding: str = "") -> Catalogue:
        size = min(self._random.choice(SUBSET_SIZES), len(skills) // 2 + 1)
        return tuple(sorted(self._some(skills, len(skills)), key=lambda skill: skill.id != holding)[:size])

    def _share(self, prompts: Sequence[Prompt], share: float) -> list[Prompt]:
        return self._some(prompts, round(share * len(prompts)))

    def _some(self, items: Sequence[T], count: int) -> list[T]:
        return self._random.sample(items, min(count, len(items)))
