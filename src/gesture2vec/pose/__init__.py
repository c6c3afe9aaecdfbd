"""Estimators: frames in, points out."""
