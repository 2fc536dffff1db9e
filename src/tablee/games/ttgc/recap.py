"""The Tale of Great Cosmos, in a recap."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from tablee.engine.notes import Note, Role, Tone
from tablee.engine.play import State, find
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.table_content import Gene, Lore
from tablee.games.ttgc.rules.genetics.genes import notation
from tablee.games.ttgc.rules.genetics.mutations import described
from tablee.games.ttgc.rules.settings import Rules
from tablee.locales import Text, msg
from tablee.plugin.recap_rules import Fact, Feat, RecapRules, key_of

_VITAL = ("level", "pv", "pm", "karma")
_OTHER = (
    *("max_pv", "max_pm", "light", "dark", "fp", "fm", "sanity_points", "aura_points", "anti_aura", "xp", "money"),
    *("intuition", "planetary", "astral", "rank", "dna", "mutation_points", "skill_points", "race", "calling", "goal"),
)


def _facts(sheet: Character, known: State) -> Iterator[Fact]:
    rules = find(known, Rules, "settings")
    hero = Hero(sheet, rules, tuple(each for each in known.values() if isinstance(each, Lore)))
    yield from (Fact(msg(f"ttgc.field.{name}"), getattr(sheet, name), name in _VITAL) for name in _VITAL + _OTHER)
    yield from (Fact(stat.label, sheet.stats.of(stat)) for stat in Stat)
    yield Fact(msg("ttgc.field.affiliation"), hero.affiliation.name if hero.affiliation else "")
    yield from (Fact(talent.name, msg("ttgc.field.talent")) for talent in hero.talents)
    yield from (Fact(technique.name, technique.sort.label) for technique in hero.techniques)
    yield from (Fact(bonus.name, bonus.value) for bonus in sheet.bonuses)
    items: Counter[str] = Counter()
    for item in sheet.items:
        items[item.name] += item.count
    yield from (Fact(name, f"×{count}") for name, count in items.items())
    genes = {gene.id: gene.name for gene in hero.known(Gene)}
    yield from (Fact(genes[each.gene], notation(each.active)) for each in sheet.alleles if each.gene in genes)
    for mutation in (each for each in sheet.mutations if each.gene in genes):
        yield Fact(msg("ttgc.mutation.of", gene=genes[mutation.gene]), described(mutation))
    yield Fact(msg("ttgc.mutation.ultimate"), sheet.ultimate.label if sheet.ultimate else "")


def _is_result(note: Note) -> bool:
    return key_of(note).startswith("ttgc.result.")


def _feat(note: Note) -> Feat | None:
    critical = _is_result(note) and note.tone in (Tone.GREAT, Tone.AWFUL)
    return Feat(note.text, note.tone is Tone.GREAT) if critical else None


def _occasion(told: Sequence[Note]) -> Text:
    *earlier, result = told
    if result.role is Role.VERDICT:
        return ""
    since = takewhile(lambda note: not _is_result(note), reversed(earlier))
    return next((note.text for note in since if key_of(note) == "ttgc.defence.tries"), msg("table.recap.reaction"))


RECAP = RecapRules(100, _facts, _feat, _occasion)
