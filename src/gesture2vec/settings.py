"""The base of every group of settings."""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Values that are checked once, never change, and refuse a mistyped name."""

    model_config = ConfigDict(frozen=True, extra="forbid")
