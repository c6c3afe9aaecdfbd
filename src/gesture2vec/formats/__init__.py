"""Files in, skeleton types out, and the reverse."""
