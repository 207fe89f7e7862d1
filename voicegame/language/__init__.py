"""English both ways: phrases to intents, events to lines. The wording is data, in hear/ and say/."""
