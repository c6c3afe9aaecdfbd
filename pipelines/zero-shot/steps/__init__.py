"""One script for each stage of the zero-shot pipeline."""
