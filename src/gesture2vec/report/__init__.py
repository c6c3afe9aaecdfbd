"""The pipeline's HTML report."""
