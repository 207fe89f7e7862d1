"""Before the deal: the questions that fill in the plan of a game, and its opening."""
