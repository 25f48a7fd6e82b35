"""Tasks and appointments: lists of them, reminders, and a calendar file."""
