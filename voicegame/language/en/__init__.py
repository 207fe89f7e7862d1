"""All that is English: what players say (hear/), what the host says (say/), and the rules of its words."""
