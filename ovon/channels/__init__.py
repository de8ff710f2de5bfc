"""Reaching people where they are: chat platforms and the telephone."""
