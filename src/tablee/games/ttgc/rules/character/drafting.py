"""Guided creation and conversion, from the first die to the GM's approval ("Création de personnage")."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from tablee import dice
from tablee.engine.actions import Action, Actor, Outcome, Rolling
from tablee.engine.model import GmOnly, Line, Name, Reference
from tablee.engine.narration import give_verdict, tell, tell_about
from tablee.engine.notes import Note, Role, shown
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput, Conflict
from tablee.games.ttgc.rules.character.creation import outfitted
from tablee.games.ttgc.rules.character.draft import (
    Draft,
    Moves,
    PvDice,
    Throwing,
    draft_faults,
    require_sound_changes,
    stat_faults,
)
from tablee.games.ttgc.rules.character.hero import hero_from, lore_of
from tablee.games.ttgc.rules.character.lineage import tied, unknown_lineage
from tablee.games.ttgc.rules.character.sheet import Character, Intuition, Money, Talents
from tablee.games.ttgc.rules.character.skills import starting_points
from tablee.games.ttgc.rules.character.states import Posture
from tablee.games.ttgc.rules.character.stats import OLD_STATS, Score, Stats, newly_out_of_bounds
from tablee.games.ttgc.rules.character.table_content import AffiliationId
from tablee.games.ttgc.rules.genetics.genes import starting_dna
from tablee.games.ttgc.rules.settings import rules_of
from tablee.games.ttgc.rules.sheet_changes import tell_change, update
from tablee.locales import Message, msg

DraftId = Annotated[str, Reference("draft", controlled=True)]

RESERVE_TOTALS = range(250, 751)
STAT_FACES = range(20, 81)
STAT_TOTALS = {6: range(200, 401), 2: range(60, 141)}
MOST_DRAFTS = 5
KEPT = Outcome("kept", msg("ttgc.draft.kept"), 0, True)
REROLLED = Outcome("rerolled", msg("ttgc.draft.reroll"), 1, False)


def _current(play: Play, id: str) -> Draft:
    draft = play.get(Draft, id)
    if draft.source is None:
        return draft
    living = play.get(Character, draft.source.id)
    if not living.edition_3:
        raise Conflict("ttgc.refused.converted", name=living.name)
    return draft.upon(living)


class StartDraft(Action):
    """Start a new character or, given a `character`, its conversion from edition 3."""

    action = "ttgc.draft"
    in_menu = False

    name: Name | None = None
    race: Line = ""
    calling: Line = ""
    character: Actor | None = None

    def run(self, play: Play) -> None:
        if rules_of(play).v3:
            play.forbid(msg("ttgc.refused.edition_4_only"))
        drafts = play.all(Draft)
        if self.character:
            old = play.get(Character, self.character)
            if not old.edition_3 or any(each.source and each.source.id == old.id for each in drafts):
                raise Conflict("ttgc.refused.converted", name=old.name)
            kept = {
                name: getattr(old, name)
                for name in ("name", "race", "calling", "owner", "talents", "affiliation", "hidden")
            }
            draft = Draft(source=old, afresh=False, posture=old.default_posture, **kept)
        elif self.name:
            for fault in unknown_lineage(self.race, self.calling, lore_of(play), play.seat):
                play.forbid(fault)
            draft = Draft(name=self.name, race=self.race, calling=self.calling, owner=play.seat)
        else:
            raise BadInput("ttgc.refused.nameless")
        if sum(each.owner == draft.owner for each in drafts) >= MOST_DRAFTS:
            raise BadInput("ttgc.refused.too_many", limit=MOST_DRAFTS)
        play.add(draft)
        tell_about(
            play,
            draft.sheet.edited(hidden=draft.hidden),
            Role.TITLE,
            "ttgc.draft.converts" if self.character else "ttgc.draft.starts",
        )


def _throw(play: Play, draft: Draft, why: Message, count: int) -> tuple[int, ...]:
    faces = play.roll(why, 100, count, by=draft.owner)
    told = msg("ttgc.thrown", name=draft.name, why=why, faces=faces)
    play.say(Note(told, dice=shown(100, faces), audience=draft.sheet.audience))
    return faces


def _reroll(play: Play, draft: Draft, why: Message) -> None:
    play.say(Note(why, Role.CHANGE, audience=draft.sheet.audience))
    play.change(draft, lambda now: now.edited(rerolls=(*now.rerolls, why)[-20:]))


def _until_the_total_fits(
    play: Play, draft: Draft, throw: Callable[[], tuple[int, ...]], totals: range
) -> tuple[int, ...]:
    while sum(faces := throw()) not in totals:
        why = msg("ttgc.draft.bad_total", total=sum(faces), low=totals[0], high=totals[-1])
        _reroll(play, draft, why)
    return faces


def _stat_dice(play: Play, draft: Draft) -> tuple[int, ...]:
    """Each die is brought within bounds before the total is checked: only this order guarantees both."""
    faces = list(_throw(play, draft, Throwing.STATS.label, len(draft.rolled_stats)))
    while strays := [index for index, face in enumerate(faces) if face not in STAT_FACES]:
        why = msg("ttgc.draft.bad_dice", faces=tuple(faces[index] for index in strays))
        _reroll(play, draft, why)
        for index, face in zip(strays, _throw(play, draft, msg("ttgc.draft.reroll"), len(strays)), strict=True):
            faces[index] = face
    return tuple(faces)


class RollDraft(Rolling):
    action = "ttgc.draft_roll"
    in_menu = False

    draft: DraftId
    throwing: Throwing

    def odds(self, state: State, seat: str) -> Odds[Outcome | None]:
        """The chance that the first throw stands, since the rerolls have no end."""
        stands = Fraction(1)
        if self.throwing is Throwing.RESERVES:
            stands = sum((p for total, p in dice.odds("10d100").items() if total in RESERVE_TOTALS), Fraction(0))
        elif self.throwing is Throwing.STATS:
            count = len(find(state, Draft, self.draft).rolled_stats)
            totals = dice.odds(f"{count}d{len(STAT_FACES)}+{count * (STAT_FACES[0] - 1)}").items()
            stands = Fraction(len(STAT_FACES), 100) ** count * sum(
                p for total, p in totals if total in STAT_TOTALS[count]
            )
        return Odds({KEPT: stands, REROLLED: 1 - stands})

    def awaits(self, other: Action) -> bool:
        return isinstance(other, RollDraft) and (other.draft, other.throwing) == (self.draft, self.throwing)

    def run(self, play: Play) -> Outcome:
        draft = play.get(Draft, self.draft)
        field = {Throwing.RESERVES: "reserve_dice", Throwing.STATS: "stat_dice", Throwing.MONEY: "money_rolled"}[
            self.throwing
        ]
        if getattr(draft, field) or (self.throwing is Throwing.RESERVES and not draft.afresh):
            raise Conflict("ttgc.refused.rolled")
        if self.throwing is Throwing.MONEY and draft.source:
            raise Conflict("ttgc.refused.conversion_keeps", field=msg("ttgc.field.money"))
        if self.throwing is Throwing.STATS and not draft.has_reserves:
            raise Conflict("ttgc.refused.reserves_first")
        tell_about(play, draft.sheet, Role.TITLE, "ttgc.draft.rolls", what=self.throwing.label)
        play.change(draft, lambda now: now.edited(rerolls=()))
        changes: dict[str, object]
        if self.throwing is Throwing.MONEY:
            faces = _throw(play, draft, self.throwing.label, 1)
            changes = {"money": faces[0], field: True}
        elif self.throwing is Throwing.RESERVES:
            faces = _until_the_total_fits(
                play, draft, lambda: _throw(play, draft, self.throwing.label, 10), RESERVE_TOTALS
            )
            changes = {field: faces}
        else:
            totals = STAT_TOTALS[len(draft.rolled_stats)]
            faces = _until_the_total_fits(play, draft, lambda: _stat_dice(play, draft), totals)
            changes = {field: faces}
        _, thrown = play.change(draft, lambda now: now.edited(**changes))
        give_verdict(play, msg("ttgc.draft.total", total=sum(faces)), to=draft.sheet.audience)
        return REROLLED if thrown.rerolls else KEPT


class FillDraft(Action):
    """Record choices; what is left out stays as it is. `pv_dice` counts from 0. `submit` hands it to the GM."""

    action = "ttgc.draft_choose"
    in_menu = False

    draft: DraftId
    name: Name | None = None
    race: Line | None = None
    calling: Line | None = None
    pv_dice: PvDice | None = None
    assigned: Stats | None = None
    moves: Moves | None = None
    talents: Talents | None = None
    affiliation: AffiliationId | None = None
    posture: Posture | None = None
    money: Money | None = None
    submit: bool = False
    restart: Annotated[bool, GmOnly()] = False
    """Have every die rolled again, as for a new character."""

    def awaits(self, other: Action) -> bool:
        return self.restart and isinstance(other, RollDraft) and other.draft == self.draft

    def run(self, play: Play) -> None:
        draft = before = _current(play, self.draft)
        chosen = {name: value for name, value in self if name in Draft.model_fields and value is not None}
        if self.talents:
            chosen["talents"] = tuple(dict.fromkeys(self.talents))
        # The last step's form leaves out what is not ticked.
        if self.submit and self.posture:
            if not (self.talents or (draft.source and draft.source.talents)):
                chosen["talents"] = ()
            if not (draft.source and draft.source.affiliation):
                chosen["affiliation"] = self.affiliation
        if draft.source and self.money not in (None, draft.source.money):
            raise Conflict("ttgc.refused.conversion_keeps", field=msg("ttgc.field.money"))
        if self.pv_dice is not None and not (draft.reserve_dice and len(set(self.pv_dice)) == len(self.pv_dice) == 5):
            raise BadInput("ttgc.refused.five_dice")
        if self.assigned and not draft.stat_dice:
            raise Conflict("ttgc.refused.unfinished")
        if self.assigned and draft.source and not draft.afresh:
            chosen["assigned"] = draft.source.stats.edited(
                **{stat.value: self.assigned.of(stat) for stat in draft.rolled_stats}
            )
        if self.restart:
            chosen |= {
                "afresh": True,
                "reserve_dice": (),
                "pv_dice": (),
                "stat_dice": (),
                "assigned": None,
                "moves": Moves(),
            }
        draft = draft.edited(**chosen, submitted=self.submit, rerolls=())
        require_sound_changes(play, before, draft)
        for fault in stat_faults(draft, draft.assigned) if draft.assigned and (self.assigned or self.moves) else ():
            play.forbid(fault)
        if self.submit:
            _check(play, draft)
        play.change(draft, lambda _: draft)
        if self.submit:
            key = "ttgc.draft.submitted"
        elif self.restart:
            key = "ttgc.draft.restarted"
        else:
            key = "ttgc.draft.chosen"
        tell(play, Role.TITLE, key, name=draft.name, to=(draft.owner,))


def _check(play: Play, draft: Draft) -> None:
    if not (draft.assigned and draft.has_reserves):
        raise Conflict("ttgc.refused.unfinished")
    hero = hero_from(play, draft.sheet)
    if draft.source:
        # The sheet's stats may have changed since the points were moved.
        faults = newly_out_of_bounds(draft.assigned, hero.sheet.stats, hero.sheet.level)
    else:
        # Its race may have been deleted since it was chosen. One that the GM gave it in secret is no fault.
        race, calling = hero.sheet.race_in(hero.lore), hero.calling
        faults = unknown_lineage("" if race else draft.race, "" if calling else draft.calling, hero.lore, play.seat)
    for fault in (*faults, *draft_faults(draft, hero)):
        play.forbid(fault)


class Approve(Rolling):
    """The GM completes the sheet and lets it in; what is left out stays as it is. Its player then rolls ADN and PC."""

    action = "ttgc.approve"
    gm_only = True
    in_menu = False

    draft: DraftId
    intuition: Intuition | None = None
    money: Money | None = None
    planetary: Score | None = None
    astral: Score | None = None

    def awaits(self, other: Action) -> bool:
        return isinstance(other, RollDraft) and other.draft == self.draft

    def must_finish(self, state: State, question: Message) -> bool:
        return True

    def run(self, play: Play) -> None:
        draft = _current(play, self.draft)
        _check(play, draft)
        play.conclude(None)
        completed = {name: value for name, value in self if name in Character.model_fields and value is not None}
        made = tied(draft.sheet.edited(**completed), lore_of(play))
        made = made.edited(approved_as=(made.name, made.race, made.calling))
        play.remove(draft)
        sheet = _convert(play, made) if draft.source else play.add(outfitted(hero_from(play, made)))
        tell(play, Role.TITLE, "table.introduced", names=(sheet.name,), count=1, to=sheet.witnesses)
        for field in (*OLD_STATS, "max_pv", "max_pm", "money") if draft.source else ():
            tell_change(play, draft.source or sheet, sheet, field)
        hero = hero_from(play, sheet)
        # A converted sheet may have had these already.
        if hero.has_genes and not (sheet.dna or sheet.alleles):
            update(play, sheet, newborn=True)
            starting_dna(play, hero)
        if not (sheet.skill_points or sheet.learnt):
            starting_points(play, hero)


def _convert(play: Play, made: Character) -> Character:
    """Only edition 3's forced test and jet de chance are dropped."""
    omens = () if made.tempted_luck else made.omens
    made = made.edited(forced=None, tempted_luck=False, omens=omens)
    return play.change(made, lambda _: made.edited(pv=min(made.pv, made.max_pv), pm=min(made.pm, made.max_pm)))[1]
