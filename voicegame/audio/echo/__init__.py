"""Takes the host's own voice out of what the microphone hears."""
