"""Horror and its crises ("La santé mentale")."""

from tablee.engine.actions import Outcome
from tablee.engine.documents import Audience, SeatId
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import rule_on, tell, tell_about
from tablee.engine.notes import Note, Role, change_note
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State, find
from tablee.games.scholar.rules.catalogue import Carac, Score
from tablee.games.scholar.rules.character.bonuses import own_ticks
from tablee.games.scholar.rules.character.conditions import Effect, Vitality
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.rolls.checks import Attempt, Foreseen, Mark, Ticks, attempt_by, odds_for, roll_test
from tablee.games.scholar.rules.rolls.contests import Several
from tablee.games.scholar.rules.witnesses import seeing_any, seen_by
from tablee.locales import msg

CRISES = (
    ("trembling", "scream", "vomit", "panic", "fainted", "agape"),
    ("phobia", "nightmares", "eating", "tics", "anxiety", "hallucinations"),
    ("heart_attack", "catatonia", "schizophrenia", "paranoia", "mute", "amnesia"),
)


def crisis_level(mark: Mark) -> int:
    return min(3, max(0, (12 - mark.total) // 3))


def _as_crisis(mark: Mark) -> Outcome:
    level = crisis_level(mark)
    said = msg("scholar.die.crisis", level=level) if level else msg("scholar.odds.calm")
    return Outcome(f"crisis_{level}" if level else "calm", said, level, not level)


def _crisis(play: Play, sheet: Character, level: int, audience: Audience) -> None:
    """One roll on each list up to that level, the worst first."""
    if level > 1:
        before, after = play.change(sheet, lambda now: now.edited(sanity=max(0, now.sanity - level + 1)))
        what = msg("scholar.value_of", what=msg("scholar.field.sanity"), name=sheet.name)
        play.say(change_note(what, before.sanity, after.sanity, audience))
        if not after.sanity:
            tell(play, Role.REMINDER, "scholar.horror.broken", to=audience, name=sheet.name)
    for tier in range(level, 0, -1):
        (face,) = play.roll(msg("scholar.die.crisis", level=tier), 6, by=sheet.owner)
        _draw(play, sheet, CRISES[tier - 1][face - 1], tier, face, audience if tier > 1 else sheet.witnesses)


def _draw(play: Play, sheet: Character, key: str, tier: int, face: int, audience: Audience) -> None:
    said = msg("scholar.horror.crisis", name=sheet.name, effect=msg(f"scholar.effect.{key}"))
    tell(play, Role.DETAIL, "scholar.rolled", why=msg("scholar.die.crisis", level=tier), total=face, to=audience)
    play.say(Note(said, Role.CHANGE, audience=audience))

    def stricken(now: Character) -> Character:
        now = now.affected(Effect(source=key, for_scene=tier == 1))
        return now.edited(vitality=Vitality.UNCONSCIOUS) if key == "fainted" and now.up else now

    if tier > 1 or key in ("trembling", "fainted"):
        play.change(sheet, stricken)


class Horror(Foreseen):
    """Each tests their sanity; crises are drawn once all rerolls are in. The odds are the first character's."""

    action = "scholar.horror"
    gm_only = True

    characters: Several
    horror: Score
    discreet: bool = False
    """Lasting effects are told to their player alone."""
    using: Ticks = ()

    def _attempt(self, sheet: Character) -> Attempt:
        extra = Modifier(msg("scholar.field.sanity"), sheet.sanity), Modifier(msg("scholar.field.horror"), -self.horror)
        why, ticked = msg("table.list", items=(sheet.name,)), own_ticks(sheet, self.using)
        return attempt_by(sheet, why, Carac.VOLONTE, None, *extra, tags=("sanity",), ticked=ticked)

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        return odds_for(self._attempt(find(state, Character, self.characters[0])), _as_crisis)

    def run(self, play: Play) -> Outcome:
        sheets = [play.get(Character, id) for id in dict.fromkeys(self.characters)]
        audience = seeing_any(*sheets)
        tell(play, Role.TITLE, "scholar.horror.title", horror=self.horror, to=audience)
        marks = [roll_test(play, self._attempt(sheet), sheet) for sheet in sheets]
        for sheet, mark in zip(sheets, marks, strict=True):
            level = crisis_level(mark)
            tell_about(
                play,
                sheet,
                Role.CHANGE,
                "scholar.horror.shaken" if level else "scholar.horror.calm",
                total=mark.total,
                level=level,
            )
            _crisis(play, sheet, level, (sheet.owner,) if self.discreet else sheet.audience)
        calm = [mark.succeeded for sheet, mark in zip(sheets, marks, strict=True) if seen_by(sheet, audience)]
        rule_on(play, msg("scholar.horror.verdict", passed=sum(calm), count=len(calm)), good=all(calm), to=audience)
        return _as_crisis(marks[0])
