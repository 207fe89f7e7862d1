"""Real cards. A typed or touched line is certain, and is checked. A spoken one is only followed."""
