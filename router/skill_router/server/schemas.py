"""The JSON that only the server speaks. Decisions and skills go out as the library's own types."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from skill_router.routing.search import SEARCH_LENGTH
from skill_router.values.decision import Level, Overflow, Sensitivity

MAX_FILES = 1000  # each is matched against the globs of many skills

Short = Annotated[str, Field(max_length=4096)]
Only = Annotated[list[Short] | None, Field(description="Answer as if only these ids were in the library.")]


class Part(BaseModel):
    model_config = ConfigDict(extra="allow")

    text: str | None = None


class Turn(BaseModel):
    """An earlier message, in the shape of a model API or a framework. Only its text is read."""

    model_config = ConfigDict(extra="allow")

    role: str | None = None
    content: str | list[str | Part] | None = None
    parts: list[str | Part] | None = None


class RouteRequest(BaseModel):
    """The arguments of `Router.route`. A limit that is left out is the server's."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"message": "why is postgres ignoring my index?"}]}
    )

    message: str
    history: list[Turn] = []
    in_context: dict[str, Level] = Field({}, description="Skills that the model already has, by id.")
    budget: int | None = Field(None, ge=0)
    max_skills: int | None = Field(None, ge=0)
    overflow: Overflow | None = None
    sensitivity: Sensitivity | None = None
    files: list[Short] = Field([], max_length=MAX_FILES, description="Matched against globs, never opened.")
    entity: Short | None = None
    module: Short | None = None
    variables: dict[str, Short] = {}
    only: Only = None


class SearchRequest(BaseModel):
    """The arguments of `Router.search`."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"message": "speed up a slow query", "k": 3}]}
    )

    message: str
    k: int = Field(SEARCH_LENGTH, ge=0, description="How many to return.")
    history: list[Turn] = []
    only: Only = None


class MessageRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    message: str


class TeachRequest(MessageRequest):
    """The arguments of `Router.teach`."""

    relevant: list[Short] | None = Field(None, description="All that it needs. Empty means no skill.")
    forbidden: list[Short] | None = None


class SavedIn(BaseModel):
    file: str | None = Field(description="The lessons file. Without one, they last until the server stops.")


class MarkRequest(MessageRequest):
    id: Short
    verdict: Literal["right", "wrong"] | None  # None clears the mark


class Marks(SavedIn):
    """What the user's lessons say about one message."""

    relevant: tuple[str, ...] | None
    forbidden: tuple[str, ...]
    can_teach: bool


class Health(BaseModel):
    status: Literal["ok"]
    skills: int
    budget: int
    max_skills: int


class Problem(BaseModel):
    detail: str = Field(description="One line that names the cause.")
