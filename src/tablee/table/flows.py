"""Run an action at a table: commit what it has done, and store it while it waits."""

import json
from fractions import Fraction

from tablee.dice import Draw, check_faces
from tablee.engine.actions import Action, Concealable, Outcome, Rolling
from tablee.engine.documents import GM, Document, SeatId, Sheet
from tablee.engine.live import Live, NoHands, Run, Step, TapeMismatch, Throw, Wait, reply
from tablee.engine.notes import Note, Role
from tablee.engine.odds import odds_of
from tablee.engine.play import Rule
from tablee.errors import BadInput, Refusal, TableeError
from tablee.locales import Message, msg
from tablee.names import fold
from tablee.table.actions import actions_of
from tablee.table.documents import Choice, Flow, Prompt, flow_id, seats_in
from tablee.table.hands import TableHands
from tablee.table.journal import Entry, Secrecy
from tablee.table.ledger import Ledger, new_id
from tablee.table.permissions import controls
from tablee.table.projection import documents_for

MAX_WAITING = 100


def _secrecy(action: Action, sender: SeatId, character: Document | None) -> Secrecy:
    hidden = isinstance(action, Concealable) and isinstance(character, Sheet) and character.hidden
    if getattr(action, "blind", False):
        return Secrecy.BLIND
    if not (getattr(action, "secret", False) or hidden):
        return Secrecy.OPEN
    # The GM's secret roll for a player's character must not show on that player's sheet.
    return Secrecy.BLIND if character and character.holder != sender else Secrecy.SECRET


def start(ledger: Ledger, action: Action, draw: Draw) -> Entry:
    _make_way(ledger, action)
    character = ledger.state.get(getattr(action, "character", ""))
    roller = character.holder if character else ledger.seat
    secrecy = _secrecy(action, ledger.seat, character)
    blind = secrecy is Secrecy.BLIND
    given, by_hand = (action.dice, action.real_dice) if isinstance(action, Rolling) else (None, None)
    if blind and (by_hand or (given is not None and ledger.seat != GM)):
        raise BadInput("table.error.blind_real_dice")
    if isinstance(action, Rolling):
        _check_room(ledger)
    seats = seats_in(ledger.state)
    hands = TableHands(draw, seats, sender=ledger.seat, roller=roller, real_dice=by_hand, given=given, blind=blind)
    run = Live(ledger.state, hands, seat=ledger.seat, force=action.force, new_id=new_id).run(action.run)
    hands.check_all_used()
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

    writes, notes = run.writes, run.notes
    if blind:
        # Karma or a pot that moved would tell the result, so effects wait for the reveal.
        notes += [Note(msg("table.effects_held"), Role.REMINDER)] * bool(writes)
        writes = stored() if writes else {}
    elif run.wait:
        writes |= stored(_prompt(ledger, run.wait, run))
    return ledger.record(
        action.action,
        ledger.revisions(writes),
        secrecy=secrecy,
        notes=notes,
        throws=run.throws,
        real_dice=given is not None,
        undoable=action.undoable,
    )


def perform(ledger: Ledger, action: str, rule: Rule[None], *, undoable: bool = False) -> None:
    """Run a rule that needs no die and no answer."""
    run = Live(ledger.state, NoHands(), seat=ledger.seat, new_id=new_id).run(rule)
    if run.notes or run.writes:
        ledger.record(action, ledger.revisions(run.writes), notes=run.notes, undoable=undoable)


def _make_way(ledger: Ledger, action: Action) -> None:
    for flow, prompt in list(ledger.snapshot.waiting.values()):
        try:
            other = _action_of(ledger, flow)
        except TapeMismatch:
            continue
        if not action.awaits(other):
            continue
        if action.force:
            close(ledger, flow)
        elif controls(ledger.seat, prompt.seat):
            raise Refusal("table.error.question_waits", name=ledger.snapshot.names[prompt.seat], question=prompt.text)
        else:
            raise Refusal("table.error.action_waits")


def close(ledger: Ledger, flow: Flow) -> Entry:
    """End a waiting action where it stands."""
    try:
        run = Live(ledger.state, NoHands(), seat=flow.sender, new_id=new_id).run(_action_of(ledger, flow).on_close)
    except TableeError:
        # Closing is the way out of an action that no longer fits the table, so it never fails.
        run = Run([])
    notes = [Note(msg("table.closed"), Role.VERDICT), *run.notes]
    revisions = ledger.revisions(run.writes | {flow.id: None})
    return ledger.record("close", revisions, follows=ledger.thread(flow.root)[0], notes=notes)


def _check_room(ledger: Ledger) -> None:
    flows = (flow for flow in ledger.state.values() if isinstance(flow, Flow) and flow.prompt)
    if sum(flow.sender == ledger.seat for flow in flows) >= MAX_WAITING:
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
    if (question := wait.question) is None:
        return prompt
    known = documents_for({id: kept for id, kept in (ledger.state | run.writes).items() if kept}, wait.seat)

    def chance(value: object) -> Fraction | None:
        if (goes_well := question.goes_well) is None:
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


def resume(
    ledger: Ledger, flow: Flow, prompt: Prompt, answer: Choice | int | tuple[int, ...] | None, draw: Draw
) -> Entry:
    """`answer` is a choice, an amount, real faces, or None to let the server roll."""
    action = _action_of(ledger, flow)
    notes, throws = [], []
    if ledger.seat != prompt.seat and prompt.seat in (seats := seats_in(ledger.state)):
        notes.append(Note(msg("table.answered_for", name=seats[prompt.seat].title)))
    if isinstance(answer, Choice):
        step = reply(prompt.what, answer.key)
    elif isinstance(answer, int):
        step = reply(prompt.what, answer)
    else:
        faces = check_faces(draw(prompt.sides, prompt.count) if answer is None else answer, prompt.sides, prompt.count)
        throws.append(Throw(by=prompt.seat, sides=prompt.sides, faces=faces))
        step = reply(prompt.what, faces)
    by_hand = (action.real_dice if action.dice is None else True) if isinstance(action, Rolling) else None
    hands = TableHands(draw, seats_in(ledger.state), sender=flow.sender, roller=flow.roller, real_dice=by_hand)
    live = Live(ledger.state, hands, seat=flow.sender, tape=(*flow.tape, step), force=action.force, new_id=new_id)
    run = live.run(action.run)
    following = flow.edited(tape=run.tape, prompt=_prompt(ledger, run.wait, run)) if run.wait else None
    return ledger.record(
        "answer",
        ledger.revisions(run.writes | {flow.id: following}),
        follows=ledger.thread(flow.root)[0],
        notes=notes + run.notes,
        throws=throws + run.throws,
        real_dice=isinstance(answer, tuple),
    )


def obstacle(ledger: Ledger, flow: Flow, step: Step) -> Message | None:
    """Why an answer would be refused right now, found by trying it up to the next die."""
    try:
        action = _action_of(ledger, flow)
        Live(ledger.state, NoHands(), seat=flow.sender, tape=(*flow.tape, step), force=action.force).run(action.run)
    except TableeError as refusal:
        return refusal.message
    return None


def outdated(ledger: Ledger, flow: Flow, prompt: Prompt) -> Message | None:
    """Why no answer will do, if its rule no longer leads to this question."""
    try:
        action = _action_of(ledger, flow)
        run = Live(ledger.state, NoHands(), seat=flow.sender, tape=flow.tape, force=action.force).run(action.run)
    except TableeError:
        return TapeMismatch().message
    return None if run.wait and run.wait.what == prompt.what else TapeMismatch().message


def release(ledger: Ledger, flow: Flow, notes: list[Note]) -> tuple[list[Note], dict[str, Document | None]]:
    """Make a blind roll's changes at last, on the table as it is now."""
    try:
        action = _action_of(ledger, flow)
        live = Live(ledger.state, NoHands(), seat=flow.sender, tape=flow.tape, new_id=new_id, redo=True)
        run = live.run(action.run)
        if run.wait:
            raise TapeMismatch
    except TableeError:
        kept = [note for note in notes if note.role not in (Role.CHANGE, Role.REMINDER)]
        return [*kept, Note(msg("table.effects_lost"), Role.REMINDER)], {flow.id: None}
    return run.notes, run.writes | {flow.id: None}
