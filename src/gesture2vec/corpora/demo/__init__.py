"""A procedurally drawn signer, so that everything can run without a data set."""
