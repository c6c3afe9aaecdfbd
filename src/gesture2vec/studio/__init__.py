"""The local page that records and tries gestures."""
