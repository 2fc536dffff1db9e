"""Run an action at a table: commit what it has done, and store it while it waits."""

import json
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from tablee.dice import Draw, check_faces
from tablee.engine.actions import Action, Concealable, Filed, Outcome, Rolling
from tablee.engine.documents import GM, Document, Named, SeatId, Sheet
from tablee.engine.live import (
    Answered,
    DiceAndAnswers,
    Live,
    Pausing,
    Replay,
    Run,
    Step,
    TapeMismatch,
    Throw,
    Wait,
    reply,
)
from tablee.engine.notes import Note, Role, Secrecy, shown
from tablee.engine.odds import odds_of
from tablee.engine.play import Rule
from tablee.errors import BadInput, Forbidden, Refusal, TableeError
from tablee.locales import Message, msg
from tablee.names import fold
from tablee.table.acting.actions import Say, actions_of
from tablee.table.acting.dice_and_answers import TableDiceAndAnswers
from tablee.table.acting.placing import place
from tablee.table.seats.permissions import controls
from tablee.table.state.documents import Choice, Flow, Prompt, TypedDice, flow_id
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import MAX_DOCUMENTS, ROOM_FOR_ROLLS, Ledger, new_id

MAX_WAITING = 100
MAX_DICE_SHOWN = 100


def _secrecy(action: Action, sender: SeatId, character: Document | None) -> Secrecy:
    secrecy = action.asked_secrecy()
    hidden = isinstance(action, Concealable) and isinstance(character, Sheet) and character.veiled
    if isinstance(action, Say) or secrecy is Secrecy.BLIND or (secrecy is Secrecy.OPEN and not hidden):
        return secrecy
    # The GM's secret roll for a player's character must not show on that player's sheet.
    return Secrecy.BLIND if character and character.holder != sender else Secrecy.SECRET


def _told_of(character: Document | None, notes: list[Note]) -> list[Note]:
    """That a rule was overruled for someone unseen would tell that they are there."""
    if not (isinstance(character, Sheet) and character.veiled):
        return notes
    overruled = msg("table.overruled")
    return [replace(note, audience=character.witnesses) if note.text == overruled else note for note in notes]


def start(ledger: Ledger, action: Action, draw: Draw) -> Entry:
    _make_way(ledger, action, draw)
    action = action.as_entry(ledger.seq + 1)
    character = ledger.state.get(getattr(action, "character", ""))
    roller = character.holder if character else ledger.seat
    secrecy = _secrecy(action, ledger.seat, character)
    blind = secrecy is Secrecy.BLIND
    given, by_hand = (action.dice, action.real_dice) if isinstance(action, Rolling) else (None, None)
    if blind and (by_hand or (given is not None and ledger.seat != GM)):
        raise BadInput("table.error.blind_real_dice")
    if by_hand or given is not None:
        check_may_type(ledger)
    if isinstance(action, Rolling):
        _check_room(ledger)
    supplier = TableDiceAndAnswers(
        draw, ledger.state, sender=ledger.seat, roller=roller, real_dice=by_hand, given=given, blind=blind
    )
    live = Live(ledger.state, supplier, seat=ledger.seat, force=action.force, new_id=new_id)
    run = _play(live, action, supplier)
    supplier.check_all_used()
    if isinstance(action, Filed) and not run.wait:
        added = [new for id, new in run.writes.items() if new and id not in ledger.state]
        live.run(lambda play: place(play, action, added))
    if type(action) not in ledger.game.actions and not action.minds_the_game:
        _let_the_game_follow(ledger, live)
    root = ledger.seq + 1

    def stored(prompt: Prompt | None = None) -> dict[str, Document | None]:
        flow = Flow(
            id=flow_id(root),
            root=root,
            sender=ledger.seat,
            roller=roller,
            action=action.action,
            fields=action.model_dump_json(),
            tape=run.tape,
            prompt=prompt,
        )
        return {flow.id: flow}

    writes, notes = run.writes, _told_of(character, run.notes)
    if blind:
        # Karma or a pot that moved would tell the result, so effects wait for the reveal.
        if writes:
            notes.append(Note(msg("table.effects_held"), Role.REMINDER))
            writes = stored()
    elif run.wait:
        writes |= stored(_prompt(ledger, run.wait, run))
    return ledger.record(
        action.action,
        ledger.revisions(writes),
        secrecy=secrecy,
        notes=notes,
        throws=run.throws,
        real_dice=supplier.typed,
        undoable=action.undoable,
        quiet=action.quiet,
        **(action.address(ledger.state) if isinstance(action, Say) else {}),
    )


def _play(live: Live, action: Action, supplier: TableDiceAndAnswers) -> Run[Outcome | None]:
    """Refusing an action once the server has rolled would be a free reroll, so it stops there instead."""
    try:
        return live.run(action.run)
    except TableeError as refusal:
        if live.replaying or not supplier.drew:
            raise
        own = [die for throw in live.so_far.throws if throw.by == live.seat for die in shown(throw.sides, throw.faces)]
        live.say(Note(refusal.message, audience=(live.seat,), dice=tuple(own[:MAX_DICE_SHOWN])))
        live.say(Note(msg("table.stopped"), Role.REMINDER))
        with suppress(TableeError):
            live.run(action.on_close)
        return live.so_far


def _let_the_game_follow(ledger: Ledger, live: Live) -> None:
    """The table's own actions remove or hand over a game's documents without knowing its rules."""
    for id, after in list(live.so_far.writes.items()):
        before = ledger.state.get(id)
        if isinstance(before, Named):
            ledger.game.on_change(live, before, after)


def check_may_type(ledger: Ledger) -> None:
    if not TypedDice.of(ledger.state).allows(ledger.seat):
        raise Forbidden("table.error.no_typed_dice")


def perform(ledger: Ledger, action: str, rule: Rule[None], *, undoable: bool = False) -> None:
    """Run a rule that needs no die and no answer."""
    run = Live(ledger.state, Pausing(), seat=ledger.seat, new_id=new_id).run(rule)
    if run.notes or run.writes:
        ledger.record(action, ledger.revisions(run.writes), notes=run.notes, undoable=undoable)


def catch_up(ledger: Ledger) -> None:
    """Turn what an earlier release stored into today's documents, where one `upgrade` each is not enough."""
    if ledger.game.is_outdated(ledger.state):
        run = Live(ledger.state, Pausing(), new_id=new_id).run(ledger.game.catch_up)
        title = Note(msg("table.caught_up"), Role.TITLE)
        ledger.record("catch_up", ledger.revisions(run.writes), notes=[title], undoable=False, preparing=True)


def _catches(ledger: Ledger, waiting: Action, id: str | None) -> bool:
    if id is None:
        return False
    try:
        return id in waiting.caught(Live(ledger.state, Pausing()))
    except TableeError:
        # It no longer fits the table, so it will reach nobody.
        return False


def _make_way(ledger: Ledger, action: Action, draw: Draw) -> None:
    for flow, prompt in list(ledger.snapshot.waiting.values()):
        try:
            other = _action_of(ledger, flow)
        except TapeMismatch:
            continue
        if not (action.awaits(other) or _catches(ledger, other, action.depends_on())):
            continue
        if action.force:
            close(ledger, flow, prompt, draw)
        elif controls(ledger.seat, prompt.seat):
            raise Refusal("table.error.question_waits", name=ledger.snapshot.names[prompt.seat], question=prompt.text)
        else:
            raise Refusal("table.error.action_waits")


def _finish(ledger: Ledger, flow: Flow, prompt: Prompt, action: Action, draw: Draw) -> Entry:
    """The server rolls the dice that are left, and each question gets its first or its suggested answer."""
    supplier = TableDiceAndAnswers(
        draw, ledger.state, sender=flow.sender, roller=flow.roller, real_dice=False, blind=True
    )
    throws = []
    if prompt.choices:
        value: Answered = prompt.choices[0].key
    elif prompt.amount:
        value = prompt.amount.default
    else:
        value = supplier.draw(prompt.sides, prompt.count)
        throws.append(Throw(by=prompt.seat, sides=prompt.sides, faces=value))
    run = _play(_replaying(ledger, flow, action, supplier, reply(prompt.what, value)), action, supplier)
    return ledger.record(
        "close",
        ledger.revisions(run.writes | {flow.id: None}),
        follows=ledger.thread(flow.root)[0],
        notes=[Note(msg("table.finished"), Role.REMINDER), *run.notes],
        throws=throws + run.throws,
    )


def close(ledger: Ledger, flow: Flow, prompt: Prompt, draw: Draw) -> Entry:
    """End a waiting action where it stands, unless that would lose a gain."""
    with suppress(TableeError):
        action = _action_of(ledger, flow)
        if action.must_finish(ledger.state, prompt.text):
            return _finish(ledger, flow, prompt, action, draw)
    try:
        run = Live(ledger.state, Pausing(), seat=flow.sender, new_id=new_id).run(_action_of(ledger, flow).on_close)
    except TableeError:
        # Closing is the way out of an action that no longer fits the table, so it never fails.
        run = Run()
    notes = [Note(msg("table.closed"), Role.VERDICT), *run.notes]
    revisions = ledger.revisions(run.writes | {flow.id: None})
    return ledger.record("close", revisions, follows=ledger.thread(flow.root)[0], notes=notes)


def _check_room(ledger: Ledger) -> None:
    if len(ledger.state) >= MAX_DOCUMENTS + ROOM_FOR_ROLLS:
        raise BadInput("table.error.table_full", limit=MAX_DOCUMENTS)
    if sum(flow.sender == ledger.seat for flow, _ in ledger.snapshot.waiting.values()) >= MAX_WAITING:
        raise BadInput("table.error.too_many_waiting", limit=MAX_WAITING)


def _prompt(ledger: Ledger, wait: Wait, run: Run[Outcome | None]) -> Prompt:
    prompt = Prompt(
        question=ledger.seq + 1,
        # An undo can give a character back to a seat that has since been removed.
        seat=wait.seat if wait.seat in ledger.state else GM,
        what=wait.what,
        text=wait.prompt,
        amount=wait.amount,
        sides=wait.sides,
        count=wait.count,
    )
    question = wait.question
    if question is None:
        return prompt
    known = ledger.snapshot.after(run.writes).seen_by(wait.seat).documents

    def chance(value: object) -> Fraction | None:
        goes_well = question.goes_well
        if goes_well is None:
            return None
        return odds_of(lambda play: goes_well(play, value), known, seat=wait.seat).chance(bool)

    chances = ((option, chance(option.value)) for option in question.options)
    choices = (Choice(key=o.key, label=o.label, chance=None if p is None else str(p)) for o, p in chances)
    return prompt.edited(choices=tuple(choices))


def _action_of(ledger: Ledger, flow: Flow) -> Action:
    try:
        return actions_of(ledger.game)[flow.action].model_validate(json.loads(flow.fields))
    except (KeyError, ValueError) as error:
        raise TapeMismatch from error


def choice_named(prompt: Prompt, typed: str | None) -> Choice:
    for choice in prompt.choices:
        if typed is not None and fold(typed) == fold(choice.key):
            return choice
    raise BadInput("table.error.not_an_option", options=tuple(choice.key for choice in prompt.choices))


def _replaying(
    ledger: Ledger, flow: Flow, action: Action, supplier: DiceAndAnswers, answer: Step | None = None
) -> Live:
    tape = (*flow.tape, answer.edited(at=ledger.seq)) if answer else flow.tape
    replay = Replay(tape, flow.root - 1, ledger.state_at)
    return Live(ledger.state, supplier, seat=flow.sender, force=action.force, new_id=new_id, replay=replay)


def resume(
    ledger: Ledger, flow: Flow, prompt: Prompt, answer: Choice | int | tuple[int, ...] | None, draw: Draw
) -> Entry:
    """`answer` is a choice, an amount, real faces, or None to let the server roll."""
    action = _action_of(ledger, flow)
    by_hand = None
    if isinstance(action, Rolling):
        by_hand = action.real_dice if action.dice is None else True
    supplier = TableDiceAndAnswers(draw, ledger.state, sender=flow.sender, roller=flow.roller, real_dice=by_hand)
    notes, throws = [], []
    if ledger.seat != prompt.seat and prompt.seat in ledger.state:
        notes.append(Note(msg("table.answered_for", name=ledger.snapshot.names[prompt.seat])))
    if isinstance(answer, Choice):
        value: Answered = answer.key
    elif isinstance(answer, int):
        value = answer
    else:
        if answer is not None:
            check_may_type(ledger)
        faces = supplier.draw(prompt.sides, prompt.count) if answer is None else answer
        value = check_faces(faces, prompt.sides, prompt.count)
        throws.append(Throw(by=prompt.seat, sides=prompt.sides, faces=value))
    run = _play(_replaying(ledger, flow, action, supplier, reply(prompt.what, value)), action, supplier)
    following = flow.edited(tape=run.tape, prompt=_prompt(ledger, run.wait, run)) if run.wait else None
    return ledger.record(
        "answer",
        ledger.revisions(run.writes | {flow.id: following}),
        follows=ledger.thread(flow.root)[0],
        notes=notes + run.notes,
        throws=throws + run.throws,
        real_dice=isinstance(answer, tuple),
    )


def obstacle(ledger: Ledger, flow: Flow, answer: Step) -> Message | None:
    """Why an answer would be refused right now, found by trying it up to the next die."""
    try:
        action = _action_of(ledger, flow)
        _replaying(ledger, flow, action, Pausing(), answer).run(action.run)
    except TableeError as refusal:
        return refusal.message
    return None


def outdated(ledger: Ledger, flow: Flow, prompt: Prompt) -> Message | None:
    """Why no amount and no dice will do, if its rule no longer leads to this question."""
    any_answer = prompt.amount.default if prompt.amount else (1,) * prompt.count
    reason = obstacle(ledger, flow, reply(prompt.what, any_answer))
    return reason if reason == TapeMismatch().message else None


def release(ledger: Ledger, flow: Flow, notes: list[Note]) -> tuple[list[Note], dict[str, Document | None]]:
    """Make a blind roll's changes at last, on the table as it is now."""
    try:
        action = _action_of(ledger, flow)
        run = _replaying(ledger, flow, action, Pausing()).run(action.run)
    except TableeError:
        kept = [note for note in notes if note.role not in (Role.CHANGE, Role.REMINDER)]
        return [*kept, Note(msg("table.effects_lost"), Role.REMINDER)], {flow.id: None}
    return run.notes, run.writes | {flow.id: None}
