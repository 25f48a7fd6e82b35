"""Every setting, with its type and default. `docs/configuration.md` explains each."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

# The metadata is the inclusive range that a value must lie in.
Count = Annotated[int, 1, 10_000_000]
Days = Annotated[int, 0, 36_500]
Seconds = Annotated[float, 0.01, 86_400]
Share = Annotated[float, 0, 1]


@dataclass(frozen=True)
class ChatSettings:
    backend: Literal["ollama", "openai"] = "ollama"
    model: str = ""
    url: str = ""
    key_env: str = "OPENAI_API_KEY"
    timeout: Seconds = 60.0
    max_context: Count = 16_384
    persona: str = (
        "You are aria, the user's personal assistant. Be warm, direct and brief, "
        "and answer in the user's language."
    )
    think: Literal["auto", "on", "off"] = "auto"


@dataclass(frozen=True)
class FallbackSettings:
    backend: Literal["ollama", "openai"] = "openai"
    model: str = ""
    url: str = ""
    key_env: str = ""
    share_text: bool = False


@dataclass(frozen=True)
class EmbeddingSettings:
    backend: Literal["onnx", "sentence-transformers", "ollama"] = "onnx"
    model: str = ""
    url: str = ""
    query_prefix: str = ""
    text_prefix: str = ""


@dataclass(frozen=True)
class JudgeSettings:
    enabled: bool = True


@dataclass(frozen=True)
class RecallSettings:
    max_memories: Count = 18
    max_tokens: Count = 2_000


@dataclass(frozen=True)
class LearningSettings:
    mode: Literal["auto", "offer", "off"] = "auto"
    threshold: Share = 0.65


@dataclass(frozen=True)
class ProfileSettings:
    path: str = ""


@dataclass(frozen=True)
class ToolSettings:
    searxng_url: str = ""
    http_hosts: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReminderSettings:
    command: str = ""
    hour: Annotated[int, 0, 23] = 8  # when an entry with no time of day falls due
    lead_minutes: Annotated[int, 0, 10_080] = 30  # how long before a timed appointment it reminds


@dataclass(frozen=True)
class RetentionSettings:
    journal_days: Days = 90
    topic_days: Days = 90
    message_days: Days = 0  # 0 keeps them for good


@dataclass(frozen=True)
class RouteSettings:
    examples: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    collection: str = ""
    instruction: str = ""


@dataclass(frozen=True)
class McpServerSettings:
    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = field(default_factory=dict)
    allow: tuple[str, ...] = ()


@dataclass(frozen=True)
class McpSettings:
    trust: bool = False
    read_only: bool = False
    servers: dict[str, McpServerSettings] = field(default_factory=dict)


@dataclass(frozen=True)
class Settings:
    chat: ChatSettings = ChatSettings()
    fallback: FallbackSettings = FallbackSettings()
    embedding: EmbeddingSettings = EmbeddingSettings()
    judge: JudgeSettings = JudgeSettings()
    recall: RecallSettings = RecallSettings()
    learning: LearningSettings = LearningSettings()
    profile: ProfileSettings = ProfileSettings()
    tools: ToolSettings = ToolSettings()
    retention: RetentionSettings = RetentionSettings()
    reminders: ReminderSettings = ReminderSettings()
    routes: dict[str, RouteSettings] = field(default_factory=dict)
    mcp: McpSettings = field(default_factory=McpSettings)
