"""Refusals from earlier in a session, which hold even where no transcript shows the prompt that made them."""

from dataclasses import replace

from skill_router.hook.pointers import Pointers
from skill_router.routing.refusals import Refusals
from skill_router.text.wrappers import SEPARATOR
from skill_router.values.decision import Decision, Dropped
from skill_router.values.reasons import Reason, WhyNot


def without_refused(decision: Decision, refusals: Refusals, form: Pointers) -> Decision:
    """Drop the refused skills, and the dependencies that only they need."""
    reasons: dict[str, Reason] = {}
    for pick in (form.picks[skill.id] for skill in decision.selected):
        if refusals.covers(pick.skill):
            reasons[pick.skill.id] = Reason(WhyNot.REFUSED)
        elif pick.needed_by and reasons.keys() >= set(pick.needed_by):
            reasons[pick.skill.id] = Reason(WhyNot.ONLY_NEEDED_BY, (pick.needed_by[0],))
    if not reasons:
        return decision
    selected = tuple(skill for skill in decision.selected if skill.id not in reasons)
    context = SEPARATOR.join(form.render(form.picks[skill.id], skill.level) for skill in selected)
    return replace(
        decision,
        selected=selected,
        dropped=(*decision.dropped, *(Dropped(id, str(reason)) for id, reason in reasons.items())),
        context=context,
        tokens=form.count(context) if selected else 0,
    )
