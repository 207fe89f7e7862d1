"""The rules: no English, sound, clock or files. Moves in, immutable events out."""
