"""Input features, encoders, losses and saved weights."""
