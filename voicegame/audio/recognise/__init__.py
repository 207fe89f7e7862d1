"""Sound in, timed words out. Only this package knows Vosk."""
