"""The gesture2vec command."""
