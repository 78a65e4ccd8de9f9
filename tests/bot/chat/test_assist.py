from bot.chat import render

COSTLY = "We should not use nuclear power because it costs far too much."
SWAP = {"argument": COSTLY, "add": "waste", "remove": "costs"}
CASE = {"topic": "nuclear-energy", "stance": "Against", "strategy": "PATHOS"}


async def test_a_reframe_is_previewed_in_private_then_posted_once(club):
    preview = await club.slash(club.ann, "reframe", **SWAP)
    assert [r.json["type"] for r in club.env.http_requests if r.path.endswith("/callback")] == [5]
    assert preview.ephemeral and not club.public()
    assert "**" in club.body(preview) and "instead of costs" in club.read(preview) and "~~" in club.read(preview)
    assert "Your side: We should phase out nuclear energy" in club.read(preview)
    assert club.buttons(preview)[:4] == ["Post", "Edit", "Another"]
    assert "The checks" in club.read(await club.press(club.ann, preview, "Why"))

    await club.press(club.ann, preview, "Post")
    [post] = club.public()
    assert post.embeds[0].description == club.body(preview).replace("**", "")
    assert "ann" in club.read(post) and "Assisted by Rostrum" in club.read(post)
    assert "Posted" in club.buttons(preview)


async def test_a_reframe_that_finds_nothing_leaves_frames_to_try(club, monkeypatch):
    with monkeypatch.context() as failing:
        failing.setattr("engine.offline.reframe.lifting.Lifter.drafts", lambda *_: [])
        nothing = await club.slash(club.ann, "reframe", **SWAP)
    first, *_, last = club.buttons(nothing)
    assert "no rewrite about" in club.read(nothing) and first.startswith("Try ") and last == "Another"
    await club.press(club.ann, nothing, first)
    assert f"Argues from {first.removeprefix('Try ')} instead of costs" in club.read(nothing)


async def test_another_back_and_edit_work_across_restarts(club):
    preview = await club.slash(club.ann, "reframe", **SWAP)
    first = club.body(preview)
    await club.restart()
    await club.press(club.ann, preview, "Another")
    assert club.body(preview) != first
    await club.press(club.ann, preview, "Back")
    assert club.body(preview) == first

    modal = await club.press(club.ann, preview, "Edit")
    assert modal.modal["components"][0]["component"]["value"] == render.unescape(first)
    await club.restart()
    await club.ann.submit_modal(modal, {"text": "@everyone [look](here) at the *waste*"})
    await club.press(club.ann, preview, "Post")
    [post] = club.public()
    assert post.embeds[0].description == r"\@everyone \[look\](here) at the \*waste\*"
    sent = [r.json for r in club.env.http_requests if r.method == "POST" and r.path.startswith("/webhooks")]
    assert sent[-1]["allowed_mentions"]["parse"] == []


async def test_with_no_frame_the_member_picks_among_offers(club):
    preview = await club.slash(club.ann, "reframe", argument=COSTLY)
    first, label = club.body(preview), next(label for label in club.buttons(preview) if label.startswith("Use "))
    await club.press(club.ann, preview, label)
    assert club.body(preview) != first
    await club.press(club.ann, preview, "Post")
    assert club.public()[0].embeds[0].description == club.body(preview).replace("**", "")


async def test_an_unclear_side_takes_one_press(club, monkeypatch):
    monkeypatch.setattr("engine.argument.side.quick_odds", lambda *_: 0.1)
    for name, options, side in (
        ("reframe", SWAP, "Your side: We should phase out"),
        ("rebut", {"argument": COSTLY}, "**Against** (con)"),
    ):
        asked = await club.slash(club.ann, name, **options)
        assert club.buttons(asked) == ["For", "Against"] and "We should use nuclear energy" in club.read(asked)
        await club.press(club.ann, asked, "Against")
        assert "Post" in club.buttons(asked) and side in club.read(asked)


async def test_a_case_has_sources_another_and_an_other_side(club):
    case = await club.slash(club.ann, "argue", **CASE)
    first = club.body(case)
    assert "model-written" in club.read(await club.press(club.ann, case, "Sources"))
    await club.press(club.ann, case, "Another")
    assert club.body(case) != first and "**Against**" in club.read(case)
    await club.press(club.ann, case, "Other side")
    assert "**For**" in club.read(case)
    rebuttal = await club.press(club.ann, case, "Rebut")
    assert "I read the argument as: **For**" in club.read(rebuttal)


async def test_only_the_asker_may_press(club):
    await club.slash(club.mod, "settings", replies="public")
    await club.slash(club.ann, "argue", **CASE)
    [shared] = club.public()
    for label in ("Post", "Edit", "Another", "Other side", "Sources", "Rebut"):
        pressed = await club.press(club.bob, shared, label)
        assert "Only the member who asked" in club.read(pressed)
        assert [message.embeds for message in club.public()] == [shared.embeds]


async def test_a_refusal_stays_private_where_replies_are_public(club):
    await club.slash(club.mod, "settings", replies="public")
    assert "Did you mean logos" in await club.says(club.ann, "argue", **CASE | {"strategy": "logo"})
    assert "limit is 4,000" in await club.says(club.ann, "reframe", argument="word " * 900)
    assert "Did you mean waste" in await club.says(club.ann, "reframe", **SWAP | {"add": "wastes, safety"})
    assert not club.public()


async def test_another_members_message_cannot_be_posted_but_its_rebuttal_can(club):
    message = await club.bob.send(club.channel, COSTLY)
    assert "Post" in club.buttons(await club.bob.context_menu(club.channel, "Reframe", message))
    borrowed = await club.ann.context_menu(club.channel, "Reframe", message)
    assert "Edit" in club.buttons(borrowed) and "Post" not in club.buttons(borrowed)
    marked = await club.ann.context_menu(club.channel, "Show frames", message)
    assert "Post" not in club.buttons(await club.press(club.ann, marked, "Reframe"))
    assert "Post" in club.buttons(await club.ann.context_menu(club.channel, "Rebut", message))


async def test_a_menu_reads_what_the_bot_posted_for_a_member(club):
    case = await club.slash(club.ann, "argue", **CASE, length=3)
    await club.press(club.ann, case, "Post")
    marked = await club.bob.context_menu(club.channel, "Show frames", club.public()[0])
    assert render.unescape(club.body(marked)) == render.unescape(club.body(case))
    assert "others asked me about: 1" in await club.says(club.ann, "privacy")


async def test_frames_are_marked_and_history_is_the_members_own(club):
    marked = await club.slash(club.ann, "frames", argument=COSTLY)
    assert "`costs`" in club.body(marked) and "weapons" in club.read(marked).partition("Unused")[2]
    assert "no results" in await club.says(club.bob, "history")
    await club.restart()
    reopened = await club.press(club.ann, await club.slash(club.ann, "history"), "Open 1")
    assert club.body(reopened) == club.body(marked)


async def test_a_members_last_topic_carries_on(club):
    vague = "The plants take too long to build and the waste lasts forever."
    await club.slash(club.ann, "argue", topic="phase out nuclear power", stance="pro", strategy="logos")
    await club.restart()
    assert "Frame set: nuclear-energy" in await club.says(club.ann, "frames", argument=vague)
    other = "Weed should be legal because it brings in tax revenue."
    assert "Frame set: marijuana" in await club.says(club.ann, "frames", argument=other)


async def test_an_abusive_edit_is_refused_and_handed_back(club):
    case = await club.slash(club.ann, "argue", **CASE)
    before = club.body(case)
    refused = await club.fill(club.ann, case, "Edit", text="You are an idiot and I will kill you.")
    assert "attacks a person" in refused.followups[0].content and "You wrote" in refused.followups[0].content
    assert club.body(case) == before


async def test_a_dm_works_without_a_server(club):
    user = club.env.create_user("dee")
    case = await user.slash("argue", **CASE)
    posted = await user.click(case.response, label="Post")
    assert posted.followups[0].embeds[0].description == club.body(case)
    assert "/argue" in club.read(await user.slash("history"))
    assert not any(name.startswith(("debate", "settings", "pool")) for name in user.available_commands())


async def test_autocomplete_follows_the_topic_and_takes_two_frames(club):
    async def offered(option, typed, **filled):
        return [
            choice["value"] for choice in await club.ann.autocomplete(club.channel, "reframe", option, typed, **filled)
        ]

    assert await offered("topic", "nuclear en") == ["nuclear-energy"]
    assert await offered("add", "costs, was", topic="nuclear-energy") == ["costs, waste"]
    assert "waste" in await offered("remove", "", argument=COSTLY)
    assert "economy" in await offered("add", "", topic="we should paint the moon")
    assert await offered("side", "ag") == ["against"]
    assert len(await offered("topic", "")) <= 25
