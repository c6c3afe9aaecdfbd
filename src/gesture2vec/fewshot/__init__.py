"""Heads that classify embeddings from a few examples."""
