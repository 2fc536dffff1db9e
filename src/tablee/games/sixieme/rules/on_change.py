"""Keep the rest of the table in step with a document that was edited by hand, or removed."""

from tablee.engine.documents import GM, GM_ONLY, Document
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Role, change_note
from tablee.engine.play import Play
from tablee.games.sixieme.rules.character.artefacts import player_of
from tablee.games.sixieme.rules.character.row_ids import identified
from tablee.games.sixieme.rules.character.sheet import Artefact, Character
from tablee.games.sixieme.rules.rolls.calls import Call, strike_off
from tablee.games.sixieme.rules.rolls.results import Result
from tablee.games.sixieme.rules.scene.foes import Foe
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.locales import msg


def on_change(play: Play, before: Document, after: Document | None) -> None:
    match before, after:
        case Character() as sheet, None:
            _character_leaves(play, sheet)
        case Character() as old, Character() as new:
            _character_changes(play, old, new)
        case Gauge() as gauge, None:
            gauge_goes(play, gauge)
        case Artefact() as artefact, None:
            _artefact_goes(play, artefact)
        case Artefact() as old_artefact, Artefact() as artefact:
            _artefact_changes(play, old_artefact, artefact)
        case Foe() as old_foe, Foe() as foe:
            _foe_changes(play, old_foe, foe)


def _results_of(play: Play, sheet: Character) -> list[Result]:
    return [result for result in play.all(Result) if result.attempt.character == sheet.id]


def _carried_by(play: Play, sheet: Character) -> list[Artefact]:
    return [artefact for artefact in play.all(Artefact) if artefact.bearer == sheet.id]


def drop_rolls(play: Play, sheet: Character) -> None:
    """Those that it has yet to make or to spend."""
    for result in _results_of(play, sheet):
        play.remove(result)
        closed = msg("sixieme.result.dismissed", what=result.title)
        play.say(Note(closed, Role.CHANGE, audience=GM_ONLY if result.attempt.secret else (result.attempt.player,)))
    for call in play.all(Call):
        if sheet.id in call.waiting:
            strike_off(play, call, sheet)


def _character_leaves(play: Play, sheet: Character) -> None:
    drop_rolls(play, sheet)
    for artefact in _carried_by(play, sheet):
        play.add(artefact.edited(bearer=None, player=player_of(artefact, [sheet])))
        audience = GM_ONLY if sheet.veiled or artefact.hidden else None
        tell(play, Role.CHANGE, "sixieme.artefact.stays", thing=artefact.name, to=audience)


def _character_changes(play: Play, old: Character, new: Character) -> None:
    play.change(new, lambda now: identified(now, old))
    if new.name != old.name and not new.veiled:
        for gauge in play.all(Gauge):
            named = {"name": new.name, "character": new.id}
            shares = tuple(each.edited(**named) if each.is_of(old) else each for each in gauge.contributions)
            play.add(gauge.edited(contributions=shares))
    if new.owner != old.owner:
        for result in _results_of(play, new):
            decider = GM if result.is_the_conteur_s else new.owner
            play.add(result.edited(attempt=result.attempt.edited(player=new.owner), decider=decider))
    if old.hidden and not new.hidden and not new.npc:
        for artefact in _carried_by(play, new):
            play.add(artefact.edited(hidden=False))


def gauge_goes(play: Play, gauge: Gauge) -> None:
    """The rolls that were for it become plain ones."""
    affected: set[str] = set()
    for call in play.all(Call):
        if call.stakes.gauge == gauge.id:
            play.add(call.edited(stakes=call.stakes.edited(gauge=None)))
            affected.update(call.waiting)
    for result in play.all(Result):
        if result.attempt.stakes.gauge == gauge.id:
            play.add(result.edited(attempt=result.attempt.without_gauge()))
            affected.add(result.attempt.character)
    if names := tuple(sheet.name for sheet in play.all(Character) if sheet.id in affected):
        tell(play, Role.REMINDER, "sixieme.gauge.gone", names=names, to=GM_ONLY)


def _bearer(play: Play, artefact: Artefact) -> Character | None:
    return next((sheet for sheet in play.every(Character) if sheet.id == artefact.bearer), None)


def _artefact_goes(play: Play, artefact: Artefact) -> None:
    if sheet := _bearer(play, artefact):
        audience = GM_ONLY if sheet.veiled or artefact.hidden else sheet.audience
        tell(play, Role.CHANGE, "sixieme.artefact.lost", name=sheet.name, thing=artefact.name, to=audience)


def _artefact_changes(play: Play, old: Artefact, new: Artefact) -> None:
    """Whoever comes to carry it makes their player its owner ("Artefact")."""
    if new.bearer != old.bearer and new.player == old.player and (sheet := _bearer(play, new)):
        play.add(new.edited(player=sheet.owner))


def _foe_changes(play: Play, old: Foe, new: Foe) -> None:
    """A seuil that came from the niveau follows it."""
    if new.niveau is not old.niveau and new.threshold == old.threshold == old.niveau.rank:
        play.add(new.edited(threshold=new.niveau.rank))
        play.say(change_note(msg("sixieme.field.threshold"), old.threshold, new.niveau.rank, GM_ONLY))
