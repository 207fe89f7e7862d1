"""Puts an evening together from its parts, and runs it."""

from contextlib import ExitStack, closing
from dataclasses import replace

from ..errors import BadInput, Trouble
from ..host.evening import Evening
from ..host.host import Host
from ..host.said import Reply
from ..host.setup.choices import Saved
from ..host.table.plan import Plan
from ..host.table.records import Book
from ..host.table.settings import Settings
from ..packs.decks import built_in
from ..store import records_file, saves, settings_file
from ..store.autosave import Autosave
from . import browser
from .awake import Awake
from .equipment import Channels, Equipment
from .keyboard import Keyboard
from .log import Log
from .loop import Loop
from .natural_voice import NaturalVoice
from .outlets import Outlets, Screen
from .web import Web
from .window import Window


def play(plan: Plan, channels: Channels, seed: int, resume: bool = False) -> None:
    with ExitStack() as stack:
        loop, opening = assemble(plan, channels, seed, resume, stack)
        loop.run(opening)


def assemble(plan: Plan, channels: Channels, seed: int, resume: bool, stack: ExitStack) -> tuple[Loop, Reply]:
    """The loop, and the host's first words. `stack` closes whatever is opened."""
    notes, stored, records = [], None, None
    try:
        stored = settings_file.load()
    except BadInput as error:
        notes.append(f"{error} Until then I shall use the usual settings.")
    evening = Evening(plan, (stored or Settings()).merged(channels.wishes), seed)
    try:
        evening.book = Book(records := records_file.load(), shut=plan.seeded)
    except BadInput as error:
        notes.append(f"{error} Until then I shall keep no records.")
    log = stack.enter_context(closing(Log(channels.log))) if channels.log else None
    save, saved = None, None
    if resume or not (plan.game or plan.players):
        try:
            save, match, earlier_winners = saves.last_unfinished()
            saved = Saved(match, earlier_winners, save.clock)
            notes += save.passed_over
        except Trouble as trouble:
            if resume:
                raise
            if isinstance(trouble, BadInput):
                notes.append(str(trouble))
    autosave = stack.enter_context(closing(Autosave(stored, save, records)))
    kit, host = Equipment(evening, channels, stack), Host(evening)
    unhurried = bool(channels.audio_out or channels.audio_in)
    kit.open_mouth(unhurried)
    kit.open_ears()
    host.listening = bool(kit.recording or kit.live) and not (channels.push_to_talk or channels.json)
    evening.choose(display=bool(kit.live and kit.mouth) and browser.has_display())
    opening = host.start(saved, resume)
    if kit.missing:
        notes += [*kit.missing, host.notice("fault.play-on").lines[0].text]
    lines = [line for note in notes for line in host.notice("fault.plain", reason=note).lines]
    screen = Screen.JSON if channels.json else None if channels.no_print else Screen.TEXT
    outlets = Outlets(host, kit.mouth, screen, log)
    web = Web(
        host, kit.inbox.put, channels.phones_address, screen is Screen.TEXT, saved.match if saved else None
    )
    stack.callback(web.close)
    window = stack.enter_context(closing(Window(host, web, kit.inbox.put, bool(kit.live), kit.missing[:])))
    keyboard = stack.enter_context(closing(Keyboard(kit.inbox.put, watch=not channels.text)))
    awake = stack.enter_context(closing(Awake()))
    patient = channels.audio_out is not None
    natural_voice = NaturalVoice(host, kit.mouth, unhurried)
    loop = Loop(
        host,
        kit.inbox,
        outlets,
        web,
        window,
        natural_voice,
        autosave,
        keyboard,
        awake,
        kit.live,
        kit.recording,
        patient,
    )
    return loop, replace(opening, lines=(*lines, *opening.lines))


def demo(plan: Plan, channels: Channels, seed: int) -> None:
    evening = Evening(plan, Settings().merged(channels.wishes), seed)
    with ExitStack() as stack:
        kit, host = Equipment(evening, channels, stack), Host(evening)
        kit.open_mouth()
        stack.enter_context(closing(Awake())).keep(kit.mouth is not None)
        outlets = Outlets(host, kit.mouth, Screen.TEXT)
        for note in kit.missing:
            outlets.send(host.notice("fault.plain", reason=note))
        while not (evening.match and evening.game.over):
            outlets.send(host.watch() if evening.match else host.start())
            if kit.mouth:
                kit.mouth.wait()


def say_aloud(text: str) -> None:
    """For errors and the doctor, who may have nobody looking at the screen. It does its best, in silence."""
    try:
        settings = settings_file.load()
    except BadInput:
        settings = Settings()
    with ExitStack() as stack:
        evening = Evening(Plan(built_in), replace(settings, voice=Settings().voice), 0)
        kit, host = Equipment(evening, Channels(), stack), Host(evening)
        kit.open_mouth()
        if kit.mouth:
            Outlets(host, kit.mouth, None).send(host.notice("fault.plain", reason=text))
            kit.mouth.wait()
