"""Buttons stay in channels for years, so an id written by any release keeps its meaning."""

from tablee.discord.controls import Press, Verb
from tablee.discord.discord_game import Step
from tablee.discord.replies import fingerprint

RELEASED_VERBS = "pick type roll close show read handout reveal step fill again"


def test_an_id_reads_as_its_table_verb_subject_rank_and_target():
    press = Press(table="0a1b2c3d4e", verb=Verb.STEP, subject=12, rank=3, target="an imported id")
    assert Press.read("0a1b2c3d4e step 12 3 an imported id") == press
    assert [Press.read(f"t {verb} 1 0").verb.name.lower() for verb in RELEASED_VERBS.split()] == RELEASED_VERBS.split()


def test_a_step_keeps_its_fingerprint():
    assert (
        fingerprint(Step("Any label", {"result": "r1", "action": "sixieme.commit"}, ("pouvoir",))) == 837313975464456797
    )


def test_a_literal_id_answers_its_question(guild):
    ana = guild.open("scholar").ana
    ana.web.act("character", name="Léa")
    question = ana.web.act("test", character="Léa", skill="vigilance", dice=[1, 2])
    guild.wait()
    guild.run(ana.actor.click(guild.card, custom_id=f"{guild.table} pick {question} 0"))
    assert ana.web.questions == []
