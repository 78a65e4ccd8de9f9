MOTION = "We should paint every bus yellow"
POINT = "Yellow buses are easier for pedestrians to see on dark winter mornings."
FILE = f"""topic,stance,text
{MOTION},pro,{POINT}
{MOTION},pro,One colour for the whole fleet makes repairs cheaper for the city.
{MOTION},con,Repainting hundreds of buses would waste money that the timetable needs.
{MOTION},con,no
""".encode()


async def test_a_suggestion_is_reviewed_then_used_then_erased(club):
    await club.slash(club.ann, "pool suggest", topic=MOTION, stance="for", text=POINT)
    await club.slash(club.bob, "pool suggest", topic=MOTION, stance="con", text="Yellow paint shows every bit of dirt.")
    review = await club.slash(club.mod, "pool review")
    await club.restart()
    await club.press(club.mod, review, "Skip")
    await club.press(club.mod, review, "Reject")
    assert club.body(review) == POINT
    await club.press(club.mod, review, "Approve")
    assert "No suggestions are waiting" in club.read(review)
    assert "dark winter mornings" in await club.says(club.bob, "argue", topic=MOTION, stance="pro", strategy="logos")

    asked = await club.press(club.ann, await club.slash(club.ann, "privacy"), "Erase")
    await club.press(club.ann, asked, "Erase everything")
    assert b"dark winter mornings" not in club.stored_bytes()


async def test_import_export_add_and_remove(club):
    assert "Took 3 of 4 rows" in await club.says(club.mod, "pool import", file=("buses.csv", FILE))
    assert "Took 0 of 4 rows" in await club.says(club.mod, "pool import", file=("buses.csv", FILE))
    assert MOTION in await club.says(club.ann, "pool topics")
    extra = "Tourists find the right bus faster when all of them look alike."
    assert "Added a point" in await club.says(club.mod, "pool add", topic=MOTION, stance="pro", text=extra)
    [choice] = await club.mod.autocomplete(club.channel, "pool remove", "unit", "winter")
    assert POINT in await club.says(club.mod, "pool remove", unit=choice["value"])
    exported = (await (await club.slash(club.mod, "pool export")).response.attachments[0].read()).decode()
    assert extra in exported and POINT not in exported


async def test_a_bad_file_imports_nothing(club):
    assert "8 MB" in await club.says(club.mod, "pool import", file=("big.csv", b"x" * 9_000_000))
    assert "Nothing was imported" in await club.says(club.mod, "pool import", file=("odd.csv", b"a,b\n1,2\n"))
    assert "no units of your own" in await club.says(club.mod, "pool export")


async def test_topics_are_searched_and_paged_by_theme(club):
    listing = await club.slash(club.ann, "pool topics", theme="school")
    first = club.read(listing)
    assert "ban-homework" in first and "ban-zoos" not in first
    await club.restart()
    await club.press(club.ann, listing, "Next")
    assert "Page 2" in club.read(listing) and "ban-homework" not in club.read(listing)
    assert "marijuana" in await club.says(club.ann, "pool topics", search="Legalize marij")
    assert "No topic has" in await club.says(club.ann, "pool topics", search="leaf: blowers")
    assert "There is no theme" in await club.says(club.ann, "pool topics", theme="gardening")
