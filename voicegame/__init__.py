"""An offline host for family card games, played aloud. The command line is the only public interface."""
