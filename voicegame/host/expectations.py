"""What the game so far says of the move to come. A hand is looked at only where it is no secret."""

from ..games import events as e
from ..games.cards import Card
from ..games.game import Game
from ..games.seats import Setup
from ..games.terms import Shape
from ..understand import weights as w
from ..understand.context import Prior
from .evening import Evening
from .table import secrecy


def out_in_the_open(setup: Setup) -> bool:
    """Can a wrong guess, or a question, give nothing away to another person?"""
    return not setup.real and (not secrecy.has_secrets(setup) or secrecy.alone(setup))


def prior(evening: Evening) -> Prior:
    if not evening.match or evening.game.over:
        return Prior()
    game, in_the_open = evening.game, out_in_the_open(evening.game.setup)
    cards = _by_hand(game) if in_the_open else _by_public_facts(game)
    cards |= {card: w.GONE for card in game.pack.cards if card not in game.ledger.in_play}
    if game.shape is not Shape.ASKING:
        return Prior(cards, bold=in_the_open, young=evening.childs_turn)
    interests = _interests(game)
    cards = {card: interests[card.family] for card in game.ledger.in_play if card.family in interests} | cards
    targets = evening.asking.targets(game.turn)
    names = {seat: w.NOT_ALLOWED for seat in evening.parser.names if seat not in targets}
    return Prior(cards, names, in_the_open, evening.childs_turn)


def _by_hand(game: Game) -> dict[Card, float]:
    allowed = {getattr(move, "card", None) for move in game.choices(game.turn)}
    return {card: w.NOT_ALLOWED for card in game.ledger.in_play if card not in allowed}


def _by_public_facts(game: Game) -> dict[Card, float]:
    """Nobody asks for a card that they were seen to take."""
    ledger = game.ledger
    seen = ledger.holders[game.turn].seen
    return {card: w.NOT_ALLOWED for card, count in seen.items() if count >= ledger.in_play[card]}


def _interests(game: Game) -> dict[str, float]:
    asks = [event for event in game.history if isinstance(event, e.Asked)]
    interests = {ask.card.family: w.SOUGHT for ask in asks if ask.seat == game.turn}
    if asks and asks[-1].seat == game.turn:
        interests[asks[-1].card.family] = w.GOING_ON
    return interests
