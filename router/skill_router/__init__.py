"""Pick the right agent skills for each message: by meaning, locally, within a token budget."""

TYPE_CHECKING = False  # the hook imports this file for every prompt, and `typing` alone takes milliseconds
if TYPE_CHECKING:
    from skill_router.api.conversation import Conversation
    from skill_router.api.observer import DecisionEvent
    from skill_router.api.router import Router
    from skill_router.index.encoders import Encoder
    from skill_router.values.decision import Decision, Dropped, Ranked, Selected
    from skill_router.values.errors import RouterError, SkillOverflowError, UnknownSkillError
    from skill_router.values.skill import Skill, Tool

__all__ = [
    "Conversation",
    "Decision",
    "DecisionEvent",
    "Dropped",
    "Encoder",
    "Ranked",
    "Router",
    "RouterError",
    "Selected",
    "Skill",
    "SkillOverflowError",
    "Tool",
    "UnknownSkillError",
]

# Each is imported when one of its names is first used. The lightest come first.
_MODULES = (
    "values.errors",
    "values.skill",
    "values.decision",
    "api.observer",
    "index.encoders",
    "api.conversation",
    "api.router",
)

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module in _MODULES if name in __all__ else ():
            if value := getattr(import_module(f"{__name__}.{module}"), name, None):
                globals()[name] = value
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
