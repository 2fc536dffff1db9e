import pytest

from tablee.errors import Refusal
from tablee.games.scholar.rules.fights.aftermath import blast_at
from tablee.games.scholar.rules.fights.salvos import burst_hits, spread
from tablee.games.scholar.rules.fights.situation import Conditions, buckshot_damage, range_modifier, recoil
from tablee.games.scholar.rules.settings import Rules, ShortRange
from tests.games.scholar.kit import Scene, foe, hero

MISS = [1, 2]


def duel(weapon, target=None, **attacker):
    """The target lies unconscious, so that nobody is asked for a defence."""
    return Scene(hero(weapons=[weapon], **attacker), foe(**{"vitality": "unconscious"} | (target or {})))


def test_range_bands_for_a_reach_of_15():
    assert [range_modifier(metres, 15) for metres in (1, 3, 5, 7, 8, 15, 16, 30, 31)] == [5, 3, 2, 2, 0, 0, -2, -2, -4]
    assert range_modifier(3, 15, ShortRange.SUM) == 5


@pytest.mark.parametrize(
    ("weapon", "given", "said"),
    [
        (
            "petit_calibre",
            {"circumstances": ["scope", "drawing", "off_hand"]},
            "Sights +2, On the draw −2, Off hand −2",
        ),
        ("petit_calibre", {"circumstances": ["still"], "darkness": 8}, "Darkness −8, Still target +4"),
        ("petit_calibre", {"own_speed": 39, "target_speed": 40}, "39 km/h −1, Target at 40 km/h −2"),
        ("petit_calibre", {"engaged": 2, "cover": "most"}, "Three-quarter cover −4, Into a melee −4"),
        ("couteau_de_lancer", {"distance": 7}, "Range (7 m) −2"),
        (
            "epee",
            {"circumstances": ["prone", "above"], "cover": "quarter"},
            "Quarter cover −1, Very poor position −4, Good position +2",
        ),
        ("epee", {"circumstances": ["low"], "feint": 1, "heavy": 2}, "Poor position −2, Feint −2, Heavy blow −4"),
        ("arme_a_deux_mains", {}, "(2d6 3, Agility +3, Two-handed weapons +0)"),
    ],
)
def test_each_modifier_is_named_with_its_value(weapon, given, said):
    assert said in duel(weapon).do("attack", MISS, target="z", **given)


def test_size_and_missing_force_count():
    assert "Size +1" in duel("epee", {"scale": 4}).do("attack", MISS, target="z")
    assert "Too heavy −4" in duel("epee", caracs={"force": 1}).do(
        "attack", MISS, target="z", circumstances=["one_hand"]
    )


def test_a_weapon_past_one_s_scale_is_refused_unless_the_gm_insists():
    scene = duel("fusil", scale=2)
    with pytest.raises(Refusal, match=r"scale|échelle"):
        scene.do("attack", target="z")
    assert "overrules" in scene.do("attack", MISS, target="z", force=True)


def test_distance_and_cover_are_remembered_for_each_target():
    scene = Scene(hero(weapons=["moyen_calibre"]), foe(weapons=["moyen_calibre"]), foe("y"))
    scene.do("attack", MISS, target="z", distance=20, cover="half")
    assert "Half cover −2, Range (20 m) −2" in scene.do("attack", MISS, target="z")
    assert "Range" not in scene.do("attack", MISS, target="y")
    assert "Handguns +0, Range (20 m) −2" in scene.do("attack", MISS, character="z", target="a")


def test_aim_stacks_and_goes_with_the_shot():
    scene = duel("petit_calibre")
    scene.do("aim", target="z")
    scene.do("time", span="tour")
    scene.do("aim", target="z")
    assert "Aim +4" in scene.do("attack", MISS, target="z", modifier=-1)
    assert "Aim" not in scene.do("attack", MISS, target="z")


@pytest.mark.parametrize(
    ("face", "margin", "kick", "rounds", "hits"),
    [(2, 2, 0, 4, 2), (1, 0, 4, 6, 1), (3, 8, 0, 3, 3), (4, 5, 2, 6, 4), (4, 2, 2, 6, 2)],
)
def test_a_burst_lands_half_its_sum(face, margin, kick, rounds, hits):
    assert burst_hits(face, margin, kick, rounds) == hits


def test_a_second_hand_counts_for_one_against_recoil_unless_switched():
    shooter = hero(weapons=["fusil_d_assaut"])
    cases = [(["one_hand"], 1), ([], 1), ([], 2)]
    assert [
        recoil(shooter, shooter.held, Conditions(circumstances=grip), Rules(two_hands_burst=n)) for grip, n in cases
    ] == [4, 2, 0]


def test_gaps_between_targets_cost_hits():
    assert (spread(4, 2, 5), spread(5, 2, 3), spread(3, 2, 1)) == ([1, 1], [2, 2], [2, 1])


def test_a_burst_spends_its_die_in_rounds_hit_or_miss():
    scene = duel("fusil_d_assaut", caracs={"force": 4})
    scene.do("attack", MISS, target="z", burst=6)
    assert "24 → 20" in scene.do("attack", [4, 5, 2, 1, 1, 1, 1], target="z", burst=4)
    with pytest.raises(Refusal):
        scene.do("attack", target="z", burst=8)


def test_margin_set_aside_goes_to_each_bullet():
    text = duel("fusil_d_assaut").do("attack", [4, 5, 4, 1, 1, 1, 1], target="z", burst=6, modifier=3, set_aside=1)
    assert ("2 of 6 bullets" in text, text.count("Damage: 10")) == (True, 2)


def test_destin_drops_the_rest_of_a_burst():
    scene = duel("fusil_d_assaut", {"destiny": 2}, caracs={"force": 4})
    scene.do("attack", [4, 5, 6, 6, 6, 1], target="z", burst=6)
    assert (scene["z"].destiny, scene.wounds("z")) == (1, [])


def test_a_spread_takes_the_hardest_target():
    scene = Scene(hero(weapons=["fusil_d_assaut"]), foe(), foe("y", scale=1))
    assert "Size −2" in scene.do("attack", MISS, target="z", others=["y"], burst=3)


@pytest.mark.parametrize(("traits", "face", "jam"), [([], 3, 5), ([], 4, 0), (["reliable"], 3, 0)])
def test_a_double_one_fires_nothing_and_may_jam(traits, face, jam):
    scene = duel({"weapon": "moyen_calibre", "traits": traits})
    scene.do("attack", [1, 1, face], target="z")
    magazine = scene["a"].magazine(scene["a"].held)
    assert (magazine.jam, magazine.spent) == (jam, 0)


def test_a_jam_takes_five_points_to_clear():
    scene = duel("moyen_calibre")
    scene.do("attack", [1, 1, 1], target="z")
    with pytest.raises(Refusal):
        scene.do("attack", target="z")
    assert "3 points of repair" in scene.do("repair", [4, 4])
    assert "works again" in scene.do("repair", [4, 5])


def test_a_fumble_into_a_melee_hits_someone_else():
    scene = Scene(hero(weapons=["moyen_calibre"]), foe(), hero("b"))
    scene.do("attack", [1, 1, 3, 3], ["b"], target="z", engaged=2)
    assert scene.wounds("b") == ["light"]


def test_an_empty_weapon_must_be_reloaded_and_barillets_stretch_it_once():
    scene = duel("derringer", gifts={"barillets": 1})
    for dice in (MISS, [*MISS, 3], MISS, MISS, MISS):
        scene.do("attack", dice, target="z")
    with pytest.raises(Refusal):
        scene.do("attack", target="z")
    scene.do("reload")
    assert scene["a"].rounds(scene["a"].held) == 2


def test_buckshot_fades_with_distance():
    assert [buckshot_damage(metres) for metres in (10, 11, 30, 31)] == [9, 7, 5, None]
    assert "Damage: 9," in duel("fusil").do("attack", [4, 4, 1, 1], target="z", distance=15, circumstances=["buckshot"])


@pytest.mark.parametrize(
    ("weapon", "given", "dice", "net"),
    [
        ({"weapon": "moyen_calibre", "tech": "laser"}, {}, [], 10),
        ({"weapon": "moyen_calibre", "tech": "ion"}, {}, [], 4),
        ({"weapon": "moyen_calibre", "tech": "ion"}, {"circumstances": ["machine"]}, [], 8),
        ({"weapon": "moyen_calibre", "tech": "fusion"}, {}, [], 5),
        ({"weapon": "epee", "tech": "chain"}, {}, [4], 10),
        ({"weapon": "epee", "traits": ["deadly", "blessed"]}, {"circumstances": ["demonic"]}, [2], 9),
        ({"weapon": "epee", "traits": ["cursed"]}, {"circumstances": ["holy"]}, [3], 9),
        ("epee", {"circumstances": ["charge"]}, [], 7),
        ("epee", {"heavy": 1, "modifier": 2}, [], 7),
    ],
)
def test_options_change_the_damage_through_a_vest(weapon, given, dice, net):
    text = duel(weapon, {"armours": [{"armour": "gilet"}]}).do("attack", [4, 4, 4, 1, *dice], target="z", **given)
    assert f"\n{net} against Constitution" in text


def test_a_fetish_weapon_s_traits_change_its_figures():
    traits = ["quick", "far", "accurate", "rapid_fire", "light", "roomy"]
    stats = hero(
        weapons=[{"weapon": "fusil_d_assaut", "traits": traits, "quality": 1, "interfaced": True}],
        gifts={"interface": 1},
    ).held.stats
    assert (stats.initiative, stats.reach, stats.accuracy, stats.cadence, stats.strength, stats.capacity) == (
        2,
        30,
        4,
        8,
        4,
        32,
    )
    low = hero(weapons=[{"weapon": "fusil_d_assaut", "traits": ["low_recoil"]}])
    assert recoil(low, low.held, Conditions(), Rules()) == 0


def test_each_barrel_rolls_its_own_damage():
    scene = duel({"weapon": "fusil", "traits": ["barrels"]})
    assert "2 → 0" in scene.do("attack", [4, 4, 1, 1, 2, 2], target="z", barrels=2)
    assert scene.wounds("z") == ["superficial", "light"]


@pytest.mark.parametrize(
    ("intent", "said"), [("harm", "Damage: 14, limb"), ("head", "Damage: 14, chest"), ("spare", "Damage: 10,")]
)
def test_margin_goes_where_the_attacker_wants(intent, said):
    assert said in duel("moyen_calibre").do("attack", [4, 4, 3, 3], target="z", modifier=5, intent=intent)


def test_one_step_makes_a_double_six_mortal():
    assert "Damage: 18," in duel("petit_calibre").do("attack", [5, 5, 6, 6], target="z")


@pytest.mark.parametrize(("dice", "lights"), [([4, 4], 2), ([5, 5], 3), ([6, 6], 4)])
def test_a_stun_weapon_deals_only_light_wounds(dice, lights):
    scene = duel({"weapon": "moyen_calibre", "tech": "stun"})
    scene.do("attack", [4, 4, *dice], target="z")
    assert scene.wounds("z") == ["light"] * lights


@pytest.mark.parametrize(
    ("dice", "answers", "lights", "vitality"),
    [
        ([4, 4], [], 2, "conscious"),
        ([5, 5], [], 3, "conscious"),
        ([6, 6], ["spare"], 4, "unconscious"),
        ([6, 6], ["kill"], 0, "dead"),
    ],
)
def test_a_knock_out_needs_no_roll_to_hit_and_allows_no_volonte(dice, answers, lights, vitality):
    scene = Scene(hero(skills={"corps_a_corps": 3}), hero("b", willpower=3))
    scene.do("attack", dice, answers, target="b", circumstances=["knock_out"])
    assert (scene.wounds("b").count("light"), scene["b"].vitality) == (lights, vitality)


def test_a_blast_loses_a_shard_and_a_point_with_each_area():
    assert [blast_at(metres, 5, 3) for metres in (5, 6, 10, 11, 16)] == [(3, 0), (2, 1), (2, 1), (1, 2), (0, 3)]


def test_a_grenade_hits_bystanders_and_is_gone():
    scene = Scene(hero(weapons=["grenade"]), foe(vitality="unconscious"), foe("y"))
    scene.do("attack", [4, 4, *[3, 2] * 3, *[3, 3] * 2], target="z", others=["y"], spacing=3)
    assert (scene.wounds("z"), scene.wounds("y"), scene["a"].weapons) == (["superficial"] * 3, ["superficial"] * 2, ())


@pytest.mark.parametrize(
    ("kind", "dice", "source", "left"),
    [
        ("fire", [4], "burning", None),
        ("water", [2], "soaked", 7_200),
        ("air", [2], "gusts", 6),
        ("life", [3], "hunted", 9),
        ("death", [2], "necrosis_trunk", 6),
        ("earth", [1, 2, 1], "petrifying_trunk", 3_600),
    ],
)
def test_a_magic_weapon_leaves_its_mark(kind, dice, source, left):
    scene = duel({"weapon": "epee", "enchantments": [kind]})
    scene.do("attack", [4, 4, 4, 1, *dice], target="z")
    assert [(effect.source, effect.left) for effect in scene["z"].effects] == [(source, left)]


def test_at_range_an_enchantment_needs_a_four():
    scene = duel({"weapon": "arc_court", "enchantments": ["air"]})
    scene.do("attack", [4, 4, 1, 1, 3], target="z")
    assert scene.effects("z") == []


def test_water_makes_a_physical_four_a_critical_failure():
    scene = Scene(hero(effects=[{"source": "soaked"}], skills={"acrobaties": 5}))
    assert "Critical failure: 9" in scene.do("test", [1, 3], skill="acrobaties")
    assert "Failure: 7" in scene.do("test", [1, 3], skill="histoire")


def test_infrared_glasses_cancel_darkness_nearby():
    scene = duel("petit_calibre", gear=[{"item": "lunettes_infrarouge"}])
    assert ["Darkness" in scene.do("attack", MISS, target="z", darkness=8, distance=metres) for metres in (8, 9)] == [
        False,
        True,
    ]
