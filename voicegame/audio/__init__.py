"""Sound in and out: devices, the end of speech, Vosk and voices. Nothing here knows a game."""
