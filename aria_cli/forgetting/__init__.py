"""Forgetting: plan what will go, show it, erase it. `steps.py` has the two steps, which use in turn:

- `request.py`: what is asked for.
- `scope.py`: what `--before`, `--conversation` and `--collection` take in.
- `reach.py`: from the request to all that must go. The walk, which suspending shares, is `store/carriers.py`.
- `staying.py` and `erasure.py`: the preview, of what stays and what goes.
- `erasing.py`: deletes and cuts, and leaves the markers (`store/markers.py`) and the gaps
  (`documents/gaps.py`) by which an import keeps the text out.
- `store/scrubbing.py`: rewrites the file.
"""

from aria_cli.forgetting.erasure import Erasure
from aria_cli.forgetting.steps import erase, plan, plan_request

__all__ = ["Erasure", "erase", "plan", "plan_request"]
