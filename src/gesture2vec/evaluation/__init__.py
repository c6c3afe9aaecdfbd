"""The protocols that score models."""
