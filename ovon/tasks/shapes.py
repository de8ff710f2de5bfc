"""The JSON that the task routes take and give."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints

from ovon.settings import Url

MAX_OBJECTIVE_CHARS = 32_000

Status = Literal["queued", "running", "done", "failed", "cancelled"]
Words = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_OBJECTIVE_CHARS)
]
Short = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class Run(BaseModel, extra="forbid"):
    objective: Words
    callback: Annotated[Url, Field(max_length=2000)] | None = None
    callback_secret: Short | None = None
    continues: Short | None = None
    speaker: Short | None = None


class Finish(BaseModel, extra="forbid"):
    id: Short
    open: list[Words] = Field(default=[], max_length=100)


class Task(BaseModel):
    """One step toward an objective. `asks` says that `result` is a question for a person's yes."""

    id: str
    status: Status
    objective: str = ""
    result: str | None = None
    asks: bool = False
    callback: Literal["pending", "delivered", "failed"] | None = None

    @property
    def ended(self) -> bool:
        return self.status not in ("queued", "running")


class Agreement(BaseModel):
    """Whether both sides hold the objective to be done and, if not, what is `open`."""

    done: bool
    open: list[str]


class Info(BaseModel):
    name: str | None
    role: str | None
    description: str | None
    manifest: dict[str, Any]


class ToolInfo(BaseModel):
    name: str
    description: str
    parameters: dict[str, Any]
    permissions: dict[str, Any]
    preferences: dict[str, Any]
    restrictions: dict[str, Any]


class ToolList(BaseModel):
    tools: list[ToolInfo]
