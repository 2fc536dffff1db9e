"""What is in each hand ("Combattre à deux armes", "Armures et protections", the weapon table's Échelle)."""

from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm, Worn
from tablee.locales import Text


def blades_of(character: Character) -> list[Arm]:
    """The melee weapons that it carries and can wield with one hand."""
    carried = (arm for arm in character.arsenal if arm.carried in character.weapons)
    return [arm for arm in carried if arm.stats.melee and arm.stats.scale <= character.size]


def second_weapon(character: Character) -> Arm | None:
    """Two weapons count only while the first is a blade as well."""
    if not character.stance.two_weapons or character.under("petrified_arm"):
        return None
    blades = blades_of(character)
    if character.held not in blades:
        return None
    others = (arm for arm in blades if arm != character.held)
    return min(others, key=lambda arm: arm.key != character.stance.off_hand, default=None)


def best_shield(character: Character) -> Worn | None:
    shields = (worn for worn in character.armours if worn.stats.parry)
    return max(shields, key=lambda worn: worn.parry, default=None)


def shield_on_arm(character: Character) -> Worn | None:
    """It gives way to a second blade, a bow or a long gun. For a great sword, one has to put it away."""
    shield = best_shield(character)
    if shield is None or character.stance.slung or character.under("petrified_arm") or second_weapon(character):
        return None
    stats = character.held.stats
    takes_both = not stats.melee and (stats.scale > character.size or stats.skill == "armes_de_trait")
    return None if takes_both else shield


def has_a_free_hand(character: Character) -> bool:
    return not (character.under("petrified_arm") or second_weapon(character) or shield_on_arm(character))


def can_wield(character: Character, arm: Arm) -> bool:
    """One hand takes a weapon up to one's own échelle, and two hands one more."""
    return arm.stats.scale <= character.size + has_a_free_hand(wielding(character, arm))


def wielding(character: Character, arm: Arm) -> Character:
    """With that weapon in hand. The off hand's changes places with the first, and any change spoils an aim."""
    if arm.key == character.held.key:
        return character
    swapped = character.held.key if arm == second_weapon(character) else character.stance.off_hand
    return character.posed(held=arm.key, off_hand=swapped, aim=0)


def in_hands(character: Character) -> tuple[Text, ...]:
    other = second_weapon(character) or shield_on_arm(character)
    return (character.held.label, other.label) if other else (character.held.label,)
