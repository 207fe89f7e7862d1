"""What a line means, whether it was typed, spoken or overheard. Begin with `arbiter.py`."""
