"""The local page behind `aria browse`."""
