"""What is kept on disk between evenings: saved games and settings."""
