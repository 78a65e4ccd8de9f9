import pytest

from engine.text.citations import spoken_citation


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ('Marlow and Reed, 10-24-2018 - Dana, professor of zoology; "Elephants," Review', "Marlow and Reed 2018"),
        ("Ito et al. ’19 (professor of law, “Roads”, May 2019)", "Ito et al. ’19"),
        ("Smith (2016)", "Smith 2016"),
        ("Los Angeles Times in 2019", "Los Angeles Times 2019"),
        ("World Bank, 4 March 2020 – Annual report", "World Bank 2020"),
        ("Okafor, March 4, 2020", "Okafor 2020"),
        ("Okafor 5/14/19, veterinary surgeon", "Okafor 5/14/19"),
        ("Labbot & Roth 15", "Labbot & Roth 15"),
    ],
)
def test_a_citation_is_shortened_to_its_name_and_year(written, spoken):
    assert spoken_citation(written) == spoken


@pytest.mark.parametrize("written", ["", "Felicia Gustin", "Top 10 reasons to cycle", "the 2019 census, table 4"])
def test_any_other_citation_is_said_as_written(written):
    assert spoken_citation(written) == written
