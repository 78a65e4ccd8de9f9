from tests.scripted import script

CAGES = "Zoos should close because small cages make *elephants* ill."
SAY = "Standing on concrete all day rots their feet, so they die young."
WHY = "You never explain how cages make them ill."
GAPS = ("Verdict: No", f"Gap: {WHY}\nMy new sentence: {SAY}", "Gap: None")


async def test_a_critique_quotes_advises_and_names_their_point(club, monkeypatch):
    script(monkeypatch, club.models, *GAPS)
    told = await club.slash(club.ann, "critique", argument=CAGES, topic="ban-zoos", side="pro")
    assert told.ephemeral and "cages make \\*elephants\\* ill." in club.read(told)
    assert f"Missing: a step. {WHY}\nTry: {SAY}" in club.read(told)
    assert "Their strongest point that you have not met" in club.read(told)
    monkeypatch.undo()
    assert "**Against**" in club.read(await club.press(club.ann, told, "Wrong side"))
    assert "/critique" in await club.says(club.ann, "history")


async def test_the_menu_reads_a_long_message_but_only_ones_own(club):
    speech = f"{CAGES} " * 80 + "Zoo tickets are a rip-off that fleeces ordinary working families."
    message = await club.ann.send(club.channel, attachments=[("message.txt", speech.encode())])
    told = club.read(await club.ann.context_menu(club.channel, "Critique", message))
    assert "> Zoo tickets are a rip-off that fleeces ordinary working families." in told
    assert "rough reading" in told
    assert "your own arguments" in club.read(await club.bob.context_menu(club.channel, "Critique", message))
    assert "limit is 4,000" in club.read(await club.bob.context_menu(club.channel, "Rebut", message))
