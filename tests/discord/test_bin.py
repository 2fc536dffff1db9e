"""To its channel, a table in the bin does not exist."""


def test_the_channel_is_bound_to_nothing_until_the_table_is_back(guild):
    guild.open("ttgc")
    code = guild.doorway.code(guild.host.session(guild.table))
    guild.host.keeper.delete(guild.table)
    assert "bound to no table" in guild.ana.slash("roll", expression="1d6").text
    assert guild.ana.suggestions("test", "what") == {}
    assert "That code is wrong" in guild.gm.slash("bind", code=code).text
    guild.host.keeper.undelete(guild.table)
    guild.ana.web.act("say", text="Back again")
    guild.wait()
    assert ("Back again" in guild.text, "Ana" in guild.ana.slash("status").text) == (True, True)


def test_another_table_can_take_the_channel_meanwhile(guild, party):
    guild.open("ttgc")
    guild.host.keeper.delete(guild.table)
    other = party("scholar")
    assert "you are its GM" in guild.bob.slash("bind", code=guild.doorway.code(other.gm.session)).text
    guild.host.keeper.undelete(guild.table)
    assert guild.doorway.ties(guild.host.session(guild.table)).binding is None
