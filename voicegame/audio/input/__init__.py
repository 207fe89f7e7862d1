"""The microphone, and recordings that stand in for it."""
