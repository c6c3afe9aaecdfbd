"""Accuracy, overlap error and event matching, in numpy alone."""
