"""Gestures from text."""
