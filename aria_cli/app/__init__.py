"""`Aria`, the public API. Each module here adds one group of methods, which only delegate."""

from aria_cli.app.agenda import Agenda
from aria_cli.app.browsing import Browsing
from aria_cli.app.chatting import Chatting
from aria_cli.app.checking import Checking
from aria_cli.app.devices import Devices
from aria_cli.app.dreaming import Dreaming
from aria_cli.app.exporting import Exporting
from aria_cli.app.forgetting import Forgetting
from aria_cli.app.history import History
from aria_cli.app.importing import Importing
from aria_cli.app.mending import Mending
from aria_cli.app.recalling import Recalling
from aria_cli.app.remembering import Remembering
from aria_cli.app.sharing import Sharing


class Aria(
    Remembering,
    Mending,
    Agenda,
    Recalling,
    Chatting,
    History,
    Importing,
    Forgetting,
    Dreaming,
    Devices,
    Exporting,
    Checking,
    Browsing,
    Sharing,
):
    """One person's memory. Get one with `Aria.open()`, and use it from one thread at a time."""
