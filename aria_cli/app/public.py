"""Where each name in `aria_cli.__all__` lives."""

from aria_cli.agenda.entry import Entry
from aria_cli.app import Aria
from aria_cli.assistant.agent import AgentReport, Task
from aria_cli.assistant.chat import Chat
from aria_cli.assistant.turn import Budget, Offer, Step, Turn
from aria_cli.assistant.why import Explanation
from aria_cli.browsing.nodes import Node
from aria_cli.browsing.options import ViewOptions
from aria_cli.browsing.sources import Passage, Source
from aria_cli.browsing.walking import Branch, Neighbour
from aria_cli.claims.claim import Claim, ClaimEvent
from aria_cli.claims.schedule import Schedule
from aria_cli.conversations.log import Conversation, Message
from aria_cli.conversations.rollups import Rollup
from aria_cli.devices.exchanging import Exchange
from aria_cli.devices.membership import Device, Joined
from aria_cli.documents.library import Chunk, Document, DocumentText
from aria_cli.dream.newest import Digest
from aria_cli.dream.report import DreamReport
from aria_cli.errors import AriaError, NotFoundError, UsageError
from aria_cli.feeds.subscriptions import Feed
from aria_cli.forgetting.erasure import Erasure
from aria_cli.forgetting.request import ErasureEntry
from aria_cli.importing.report import Caveat, ImportFailure, ImportReport, Withheld
from aria_cli.journal.entries import JournalEntry
from aria_cli.learning.editing import Edited
from aria_cli.learning.outcomes import Candidate, Learned, Proposal, Saved
from aria_cli.learning.undoing import Change, Undone
from aria_cli.listener import Listener
from aria_cli.maintenance.backup import Backup
from aria_cli.maintenance.doctor import Diagnosis, Health
from aria_cli.maintenance.export.writing import Exported
from aria_cli.maintenance.reindexing import Reindexed
from aria_cli.maintenance.stats import Stats
from aria_cli.search.hit import Hit
