"""What applications call: the model, gesture sets and the live stream."""
