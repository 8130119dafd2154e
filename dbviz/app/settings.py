"""What the person who started the server chose. Every visitor shares it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dbviz.reader import Selection


@dataclass(frozen=True)
class Settings:
    content: Path | None = None  # a teacher's folder of presets and lessons
    table: "Selection | None" = None  # every visitor starts with it
