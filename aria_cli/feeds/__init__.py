"""RSS and Atom subscriptions."""
