"""One scene of each game, in French, with every command and button that it takes."""

from tests.discord.simulator import labels, text


def test_ttgc_a_turn_is_an_attack_and_its_end(guild, dice):
    gm, ana, bob = guild.open("ttgc", language="fr", options=["turn_order"]).gm, guild.ana, guild.bob
    ana.slash("action", action="character", options="nom=Léa ; stats.force=60 ; stats.agilite=70")
    bob.slash("action", action="character", options="nom=Tom ; stats.agilite=40")
    ana.slash("action", action="technique", options="written.name=Épée; written.stats=force; written.amount=2d10+10")
    gm.slash("action", action="foes", options="nom=Loup; pv=60; agilité=50; amount=15; posture=défensif")
    gm.slash("action", action="fight")
    assert guild.posts[-1].content.endswith("Léa**")

    assert "Force · 60 · 60 %" in ana.suggestions("test", "what", "for")
    assert list(ana.suggestions("attack", "target")) == ["Loup · Indemne · 60 %", "Tom · Indemne · 60 %"]
    dice.load(30)
    ana.slash("attack", target="loup")
    dice.load(5, 6)
    gm.press("Répondre")
    gm.press("Encaisser")
    assert gm.web["Loup"]["pv"] == 60 - (5 + 6 + 10)
    assert (guild.card.embeds[0].title.startswith("Réussite"), labels(guild.card)) == (True, [])
    ana.slash("next")
    assert guild.posts[-1].content.endswith("Loup**")

    gm.slash("attack", target="tom", dice="30")
    assert labels(guild.card) == ["Détails et chances", "Encaisser", "Parade", "Esquive"]
    dice.load(80)
    bob.press("Esquive")
    bite = guild.card.id
    assert "250 → 235" in text(guild.card)
    assert "PV 235/250" in bob.slash("sheet").text
    assert "235" not in ana.slash("status").text
    gm.slash("next")
    bob.slash("test", what="force", dice="42")

    (entry,) = gm.suggestions("undo", "entry", "sur tom").values()
    refusal = gm.slash("undo", entry=entry)
    assert bob.web["Tom"]["pv"] == 235
    gm.press("Tout annuler", on=refusal.messages[0])
    assert bob.web["Tom"]["pv"] == 250
    assert next(post for post in guild.posts if post.id == bite).embeds[0].title.startswith("~~")


def test_scholar_a_shot_is_one_command_and_one_button_for_the_defender(guild, dice):
    gm, ana = guild.open("scholar", demo=True, language="fr").gm, guild.ana
    ana.slash("status")
    ana.press("Nour")
    ana.web.act("declare", character="Nour", defences=1)
    # Dextérité 4, skill 4, half cover −2, a dodge in reserve −2: 2d6 + 4 makes 10 in 26 throws out of 36.
    assert "Sbire 1 · Indemne · 72 %" in ana.suggestions("attack", "target")
    assert "72,22 %" in ana.slash("attack", target="sbire 1", odds=True).text
    dice.load(5, 6)
    ana.press("Lancer")
    assert "Attaque : 15" in text(guild.card)
    gm.press("Répondre")
    gm.press("Encaisser")
    assert len(gm.web["Sbire 1"]["wounds"]) == 1
    assert "29/30" in ana.slash("sheet").text

    ana.slash("next")
    gm.slash("next")
    # The wounded one has dropped in the order.
    assert "Sbire 2 joue" in guild.posts[-1].content
    gm.slash("attack", target="Nour", dice="5 4")
    assert labels(guild.card) == ["Détails et chances", "Encaisser", "Esquiver"]
    # 13 to hit. The dodge is 11 + 3 + 3 − 2 = 15, which takes 5 + 1 off it.
    dice.load(5, 6)
    ana.press("Esquiver")
    assert (ana.web["Nour"]["wounds"], gm.web.questions, labels(guild.card)) == ([], [], [])


def test_scholar_volonte_is_offered_to_the_roller_at_once(guild, dice):
    ana = guild.open("scholar", demo=True, language="fr").ana
    ana.slash("action", action="claim", options="personnage=nour")
    dice.load(1, 2)
    offer = ana.slash("test", what="vigilance").messages[0]
    # Perception 3, Vigilance 3: a second throw makes 10 unless it is 2 or 3.
    assert labels(offer)[1].endswith("92 %")
    dice.load(4, 4)
    assert ana.press(labels(offer)[1], on=offer).messages == []
    assert guild.card.embeds[0].title.replace("\u00a0", " ") == "Réussite : 14, marge 4"
    assert "Volonté 2" in ana.slash("sheet").text


def test_sixieme_a_roll_stays_open_until_its_player_has_decided(guild, dice):
    gm, ana, bob = guild.open("sixieme", language="fr", mode="souple").gm, guild.ana, guild.bob
    zoe = guild.member("Zoé")
    zoe.locale = "fr"
    zoe.slash("join")
    for member, name, values in ((ana, "Léa", [7]), (bob, "Tom", [6, 6]), (zoe, "Zoé", [6, 9])):
        addons = [{"name": f"Don {n}", "value": v, "competence": "perception"} for n, v in enumerate(values)]
        member.web.act("character", name=name, addons=addons)
    gm.slash("action", action="gauge", options="nom=Porte ; objectif=6")
    assert "Pot : 9" in ana.slash("status").text

    ana.slash("test", what="perception", dice="18")
    ana.press("Accepter")
    sprain = {"name": "Entorse", "points": "1", "competence": "perception"}
    ana.fill(ana.press("Prendre un désagrément"), {f"new_desagrements.{key}": it for key, it in sprain.items()})
    assert gm.web["pot"]["dice"] == 12
    assert "**Perception** 6" in ana.slash("sheet").text

    bob.slash("test", what="Don 1", dice="19", options="jauge=Porte")
    bob.press("Refuser : 2d6 + 2")
    bob.fill(bob.press("Saisir mes dés"), {"dice": "3 4 2 5"})
    assert (guild.card.embeds[0].title, gm.web["pot"]["dice"]) == ("2 réussites", 10)
    bob.press(labels(bob.slash("status").messages[-1])[0])
    assert "**Porte** 2/6" in ana.slash("status").text

    spending = zoe.slash("test", what="perception", dice="15 4", options="jauge=Porte")
    zoe.press(labels(spending.messages[-1])[0])

    gm.slash("attack", target="Tom", using="Rayon paralysant", difficulty=3, options="inflicts=Paralysie")
    bob.press("Voir mes choix", on=guild.card)
    dice.load(9)
    bob.press("Perception")
    bob.press("En rester là")

    guild.restart()
    state = gm.slash("status").text
    for part in ("Pot : 10", "**Porte** 6/6", "Paralysie 2", "**Zoé** Pouvoir 1"):
        assert part in state
    assert "Entorse −1" in ana.slash("sheet").text


def test_sixieme_a_blow_is_one_command_and_one_button(guild):
    ana = guild.open("sixieme", demo=True, language="fr").ana
    ana.slash("action", action="claim", options="personnage=Capucine")
    ana.slash("attack", target="bagagiste 2", dice="1")
    ana.press("Frapper Bagagiste 2")
    assert [guild.gm.web[f"Bagagiste {number}"]["life"] for number in (1, 2)] == [1, 0]
    guild.gm.slash("next")
    assert "a la parole" in text(guild.card)
