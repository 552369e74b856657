"""Skills that meaning selects for prompts which need no skill."""

from collections import defaultdict
from collections.abc import Iterator

from skill_router.checks.finding import Finding
from skill_router.routing.meaning import Meaning

EAGER = 4  # prompts: one in ten

# Model-written: what people say to an agent between tasks, and chores too small for any skill.
EVERYDAY_PROMPTS = (
    "go ahead and do the next step",
    "keep going until it is finished",
    "use the second option you suggested",
    "that didn't work, try something else",
    "why did you pick that one?",
    "stop, leave it as it was",
    "can you help me with something?",
    "I have a quick question",
    "what should we do next?",
    "how far along are you?",
    "what did you change?",
    "tell me more about that",
    "give me the short version",
    "is there anything left to do?",
    "looks good to me, thanks for the help",
    "sorry, I sent that too early",
    "good morning, let's get started",
    "do whatever you think is best",
    "please finish the task",
    "have another look, I think you missed one",
    "open that file again",
    "show me the first twenty lines",
    "which folder are we in?",
    "list the files in this project",
    "yes, please do that",
    "ok, continue",
    "call the variable total instead",
    "remove that comment",
    "change the number to 30",
    "add the same line to the other file",
    "run that command once more",
    "print the result",
    "what does this line of code do?",
    "where is that function defined?",
    "write a function that adds two numbers",
    "can you do this for me?",
    "put those in alphabetical order",
    "what is 15% of 240?",
    "I saved my edits, carry on from there",
    "I'm off to lunch, back in an hour",
)


def eager_skills(meaning: Meaning) -> Iterator[Finding]:
    """The most eager first."""
    taken = defaultdict(list)
    for prompt in EVERYDAY_PROMPTS:
        for match in meaning.matches(prompt, (), lambda skill: skill.manual_only):
            if match.level and not match.barred:
                taken[match.id].append(prompt)
    skills = {skill.id: skill for skill in meaning.skills}
    for id, prompts in sorted(taken.items(), key=lambda item: -len(item[1])):
        if len(prompts) >= EAGER and not skills[id].always:
            cause = f"it is selected for {len(prompts)} of {len(EVERYDAY_PROMPTS)}, such as {prompts[0]!r}"
            fix = "name its subject in its description, or give it a higher threshold"
            yield Finding.about(skills[id], kind="eager", cause=cause, fix=fix)
