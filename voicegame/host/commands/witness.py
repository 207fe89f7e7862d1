"""The host as a witness: it tells what it heard and how sure it is, and can play the sound back."""

from ...games import events as e
from ...games.terms import Awaits, Courtesy
from ...language.intents import Kind, Value
from ...understand.attention import addressed
from .. import evidence
from ..evening import Evening
from ..evidence import Exhibit
from ..news import Replay
from ..said import Said


def is_wanted(evening: Evening, said: Said) -> bool:
    """A table with real cards may argue among itself. The host joins in if it is named, or has just ruled."""
    heard, ruling = evening.draft.heard, evidence.ruling(evening)
    if not (said.spoken and heard and evening.real):
        return True
    # "You're cheating, Granny" is no dispute of a ruling on somebody else.
    if ruling and (said.intent.kind is not Kind.PROTEST or said.intent.name in (None, ruling.seat)):
        return True
    return any(addressed(guesses, evening.parser) for guesses in (heard.guesses, heard.sound.afresh))


def in_question(evening: Evening, said: Said) -> Courtesy:
    """The one that the line names, or else the one that was last ruled on."""
    ruling = evidence.ruling(evening)
    named = next((courtesy for courtesy in Courtesy if courtesy == said.intent.value), None)
    return named or (ruling.courtesy if ruling else Courtesy.PLEASE)


def was_said(evening: Evening, courtesy: Courtesy, seat: str | None = None) -> bool | None:
    """None if the host cannot be sure."""
    if courtesy is Courtesy.PLEASE:
        ask = evidence.last_ask(evening, seat)
        return ask.please if ask and (ask.please or ask.clear) else None
    if evidence.thanked(evening):
        return True
    lines, ruling = evidence.since_hand_over(evening), evidence.ruling(evening)
    ruled = ruling is not None and ruling.courtesy is courtesy
    return False if lines and all(x.clear and (ruled or not x.spoken) for x in lines) else None


def bear_witness(
    evening: Evening, courtesy: Courtesy, seat: str | None = None, replay: bool = False, briefly: bool = False
) -> None:
    said = was_said(evening, courtesy, seat)
    sureness = "maybe" if said is None else "said" if said else "unsaid"
    if courtesy is Courtesy.PLEASE:
        if ask := evidence.last_ask(evening, seat):
            if not briefly:
                _show(evening, ask, replay)
            evening.say(f"witness.please-{sureness}" if ask.spoken or said else "witness.please-untyped")
        else:
            evening.say("witness.no-ask")
        return
    handed = next(reversed(evidence.hand_overs(evening)), None)
    if not handed:
        evening.say("witness.no-card")
    elif isinstance(handed, e.TakenBack) and seat not in (None, handed.seat):  # of the hand-over before
        evening.say("witness.thanks-unsaid", seat=seat)
    elif evening.game.awaits is Awaits.THANKS and not said:
        evening.say("witness.thanks-owed")
    else:
        # With real cards, the sound of the hand-over shows what followed it. A dealt card makes none.
        for exhibit in evidence.since_hand_over(evening)[:1] if replay and evening.real else ():
            _play(evening, exhibit)
        evening.say(f"witness.thanks-{sureness}", seat=evidence.called(evening, handed.seat))


def _show(evening: Evening, ask: Exhibit, replay: bool) -> None:
    if not (replay and _play(evening, ask)):
        key = "witness.heard" if ask.spoken else "witness.typed"
        evening.say(key, seat=evidence.called(evening, ask.asker), words=evening.teller.quoted(ask.words))


def _play(evening: Evening, exhibit: Exhibit) -> bool:
    if exhibit.clip is not None:
        evening.say("witness.listen")
        seat = None if evidence.is_unnamed(evening, exhibit.asker) else exhibit.asker
        evening.tell(Replay(seat, exhibit.words, exhibit.clip))
    return exhibit.clip is not None


def _about(evening: Evening, said: Said) -> str | None:
    """In "Mum, did he say please?" the name is only that of whoever is spoken to."""
    return None if evening.parser.begins_with("name", said.text) else said.intent.name


def vouches(evening: Evening, said: Said) -> bool:
    """For a computer player, if the line is about one. There is no hearing of its words to doubt."""
    if about := said.intent.name in evening.game.computers:
        evening.say("witness.computer", seat=said.intent.name)
    return about


def witness(evening: Evening, said: Said) -> None:
    if is_wanted(evening, said) and not (_about(evening, said) and vouches(evening, said)):
        bear_witness(evening, in_question(evening, said), _about(evening, said))


def replay(evening: Evening, said: Said) -> None:
    if not is_wanted(evening, said):
        return
    if not evening.settings.replay:
        evening.say("witness.replay-is-off")
    bear_witness(evening, in_question(evening, said), _about(evening, said), replay=True)


def switch(evening: Evening, said: Said) -> None:
    evening.prefer(replay=said.intent.value == Value.ON)
    evidence.forget_sound(evening)
    evening.say("set.replay", level=said.intent.value)
