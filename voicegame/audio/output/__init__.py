"""Voices, chimes and loudspeakers."""
