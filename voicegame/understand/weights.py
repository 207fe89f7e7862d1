"""Every number that weighs one meaning of a line against another.

`scripts/fit_weights.py` fits those marked `Fitted` on the tuning split, and writes them here. The others are
set by hand, because they promise fairness, rank the readers, or decide lines that the split has too few of.
"""

Fitted = float

# Vosk's weights. It is too sure of itself, and in noise it drops words sooner than it invents them.
MODESTY: Fitted = 0.7  # the power that they are raised to
EACH_WORD: Fitted = 2.0

# How likely each sort of reading is, against a tidy move or an awaited answer.
JUMBLE: Fitted = 0.025  # words that parse as nothing
TIDY_TALK: Fitted = 1.0  # a whole line of the talk that is listened for: "can I have a drink?"
COMMAND: Fitted = 0.4
LOOSE: Fitted = 0.3  # a command that is worded as people also talk to each other
UNAWAITED: Fitted = 0.08  # an answer to a question that nobody asked
WRONG_PART: Fitted = 0.02  # a whole family in Part One, or a card in Part Two
NO_SUCH_CARD: Fitted = 0.03  # the dog's Z
STRAY_WORD: Fitted = 0.2
ODDITY: Fitted = 0.25  # an "um", or an unusual turn of phrase
CURT: Fitted = 0.3  # a move with no verb and no please
NAMED: Fitted = 7.0  # an ask with a name, where there is a choice of whom to ask
TALK_WORD: Fitted = 3.0  # against a move, a jumble counts this much more if it has "think" or the like
TWIN = 0.1  # Bun is heard as Bung with full confidence, so each always has this much of the other's weight

# The share of the weight that a kind of line needs. Its score is its share over this.
MAYBE_MOVE: Fitted = 0.4
CHILDS_MOVE: Fitted = 0.1  # enough for a question to a child, who is heard far worse
NEARLY_MOVE: Fitted = 0.03  # the same, if the jumble itself sounded like a move
SURE_COMMAND: Fitted = 0.55
COMMAND_HEARD: Fitted = 0.2  # of Vosk's own weight, or it is only the one tidy reading of a jumble
SURE_ANSWER = 0.7
SURE_OVERHEARD = 0.7  # of a command, at a table that is not talking to the host
SURE_SCRAP = 0.9  # the same, if it is only a word or two

# The share that a part of a line needs, to be taken without a question.
SURE_MOVE: Fitted = 0.91
SURE_CARD: Fitted = 0.82
SURE_TWIN: Fitted = 0.93
SURE_NAME: Fitted = 0.8  # against the other names
NAME_SAID: Fitted = 0.6  # against no name at all
NAME_MAYBE: Fitted = 0.25  # under this, nobody was named
WORTH_A_GUESS = 0.6  # where a wrong guess gives nothing away
NUMBER_MAYBE = 0.01  # "fifteen" is asked about if "fifty" has this much

# Nobody is ruled rude for a word that may have been said.
PLEASE_SAID = 0.5
PLEASE_MAYBE = 0.015
THANKS_MAYBE = 0.05
DISTINCT = 0.25  # a doubtful move is ruled on only if Vosk's own first reading has this much

# Readings by the open vocabulary, which are searched for key words.
OPEN_JUMBLE = 0.1
OPEN_STRAY_WORD = 0.3
OPEN_SURE = 0.7
OPEN_LIKELY = 0.4
ADDRESSING = 0.3  # the share that must have "Host" in it

# Scores, where table talk has 1. A plain command has up to 1.8, and a sure move over 2.
TALK = 1.0
SCRAP = 1.05  # at most, for a name or a number that nothing awaits
CHILDS_TRY = 1.07  # any words from a small child on her own turn
GARBLED = 1.1  # it had something of a move
LIKELY_KEY_WORDS = 1.2
QUARREL = 1.3  # just after a ruling, any words that may dispute it
DOUBTFUL_MOVE = 1.9  # at most
SURE_KEY_WORDS = 2.0
ACCUSATION = 2.1  # "give it back, he's cheating" is no claim
NAMES = 10.0  # only their own list can hear them

# What the game so far says of a card or a player, against any other. Never nothing: people do make mistakes.
GONE = 0.005  # it is down, for all to see
NOT_ALLOWED = 0.04
SOUGHT = 2.5  # the asker has been after this family before
GOING_ON = 6.0  # and has only just had a card of it

# Lines of play at a real table, where several may share an utterance.
OVERHEARD_MODESTY = 0.6
OVERHEARD_JUMBLE = 0.05  # the words that are listed to catch talk also steal from moves
OVERHEARD_STRAY_WORD = 0.4
OVERHEARD_TWIN = 0.35  # no question will settle it, so more of a bare Bun goes to Bung
OVERHEARD_PLEASE_MAYBE = 0.002
OVERHEARD_THANKS_MAYBE = 0.002
OVERHEARD_REFUSAL_MAYBE = 0.2
OVERHEARD_PLAIN = 0.2  # the share of the readings that is enough to take an utterance for a plain line
TALKED_ABOUT = 0.03  # a move with "think", "don't" or the like beside it
