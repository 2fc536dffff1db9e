"""What the GM sets before play: the table's rules and its own content."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Filed
from tablee.engine.fields import differences, display
from tablee.engine.game import Shelf
from tablee.engine.model import OneOf
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Role, change_note
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.ttgc.rules.character.blessings import follow_deity
from tablee.games.ttgc.rules.character.table_content import Affiliation, Calling, Gene, Lore, Race, Skill, Talent
from tablee.games.ttgc.rules.content_checks import check_links, check_name, check_skill
from tablee.games.ttgc.rules.equipment.library_items import LibraryItem
from tablee.games.ttgc.rules.on_change import follow_rules
from tablee.games.ttgc.rules.sample_content import add_sample
from tablee.games.ttgc.rules.settings import Addon, Edition, Extension, Fit, IntuitionTie, Rules, SkillModel, rules_of
from tablee.locales import LANGUAGES, msg


class SetRules(Action):
    """Replace the table's rules. Mandatory ones are on whatever `options` says."""

    action = "ttgc.rules"
    gm_only = True
    in_menu = False

    edition: Edition = Edition.V4
    extension: Extension = Extension.NONE
    options: Annotated[tuple[Addon, ...], Field(max_length=len(Addon))] = ()
    skill_model: SkillModel = SkillModel.NONE
    natural_super_criticals: bool = False
    intuition_tie: IntuitionTie = IntuitionTie.NEUTRAL
    restore_karma: bool = False
    privation_grace_day: bool = False

    def run(self, play: Play) -> None:
        before = rules_of(play)
        rules = Rules.model_validate({name: value for name, value in self if name in Rules.model_fields})
        for addon in self.options:
            if rules.fit(addon) is Fit.INCOMPATIBLE:
                raise BadInput("ttgc.refused.incompatible", rule=addon.label)
        rules = rules.edited(options=tuple(addon for addon in Addon if rules.on(addon)))
        play.change(before, lambda _: rules)
        tell(play, Role.TITLE, "ttgc.rules_set")
        for field, old, new in differences(before, rules):
            play.say(change_note(field.label, display(field, old), display(field, new)))
        follow_rules(play, before, rules)


class Define(Filed):
    """Add to the table's own content. `edit` and `remove` then apply to it."""

    action = "ttgc.define"
    gm_only = True
    in_menu = False

    race: Race | None = None
    calling: Calling | None = None
    talent: Talent | None = None
    affiliation: Affiliation | None = None
    gene: Gene | None = None
    skill: Skill | None = None
    item: LibraryItem | None = None

    def run(self, play: Play) -> None:
        written = [value for _, value in self if isinstance(value, Lore | LibraryItem)]
        if not written:
            raise BadInput("ttgc.refused.nameless")
        for lore in written:
            new = lore.edited(id="")
            check_name(new, play.all(type(new)))
            if isinstance(new, Lore):
                check_links([new], play.all(type(new)))
                check_skill(new)
            added = play.add(new)
            told = msg("ttgc.defined", kind=msg(f"ttgc.field.{lore.kind}"), name=lore.name)
            play.say(Note(told, Role.TITLE, audience=added.readers))


def shelf_of(kind: type[Lore]) -> Shelf:
    """A pack may not bring a tree that nobody could climb."""

    def check(play: Play, things: Sequence[Lore]) -> None:
        check_links(things, play.all(kind))

    def put(play: Play, things: Sequence[Lore]) -> None:
        earlier = {each.id: each for each in play.all(kind)}
        for thing in things:
            play.add(thing)
        for thing in things:
            before = earlier.get(thing.id)
            if isinstance(before, Skill) and isinstance(thing, Skill):
                follow_deity(play, before, thing)

    return replace(Shelf.of(kind), put=put, check=check)


class AddSample(Action):
    action = "ttgc.sample"
    gm_only = True
    in_menu = False

    language: Annotated[str, OneOf("ttgc.language", LANGUAGES)] = "fr"

    def run(self, play: Play) -> None:
        add_sample(play, "fr" if self.language == "fr" else "en")
        tell(play, Role.TITLE, "ttgc.sample_added")
