"""The conversation: what is awaited, questions, repair and set-up. No I/O and no clock."""
