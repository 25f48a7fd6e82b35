"""Forgetting: plan what will go, show it, erase it."""

from aria_cli.forgetting.erasure import Erasure
from aria_cli.forgetting.steps import erase, plan, plan_request

__all__ = ["Erasure", "erase", "plan", "plan_request"]
