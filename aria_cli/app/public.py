"""Where each name in `aria_cli.__all__` lives."""

from aria_cli.app import Aria
from aria_cli.assistant.agent import AgentReport, Task
from aria_cli.assistant.chat import Chat
from aria_cli.assistant.turn import Budget, Offer, Step, Turn
from aria_cli.assistant.why import Explanation
from aria_cli.claims.claim import Claim, ClaimEvent
from aria_cli.conversations.log import Conversation, Message
from aria_cli.conversations.rollups import Rollup
from aria_cli.documents.library import Chunk, Document, DocumentText
from aria_cli.documents.report import ImportFailure, ImportReport
from aria_cli.errors import AriaError, NotFoundError, UsageError
from aria_cli.feeds.subscriptions import Feed
from aria_cli.journal.entries import JournalEntry
from aria_cli.learning.outcomes import Candidate, Learned, Proposal, Saved
from aria_cli.listener import Listener
from aria_cli.recall.hit import Hit
from aria_cli.recall.reindexing import Reindexed
from aria_cli.upkeep.backup import Backup
from aria_cli.upkeep.doctor import Diagnosis, Health
from aria_cli.upkeep.dream.report import DreamReport
from aria_cli.upkeep.dream.shelf import Digest
from aria_cli.upkeep.export.writing import Exported
from aria_cli.upkeep.forgetting.erasure import Erasure, ErasureEntry
from aria_cli.upkeep.sources import Passage, Source
from aria_cli.upkeep.stats import Stats
from aria_cli.upkeep.tree.nodes import Node
from aria_cli.upkeep.tree.options import ViewOptions
from aria_cli.upkeep.tree.walking import Branch, Neighbour
