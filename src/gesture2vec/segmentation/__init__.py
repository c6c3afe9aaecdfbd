"""Where gestures start and end."""
