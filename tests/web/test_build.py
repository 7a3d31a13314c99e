from pathlib import Path

from battleship_app.web.frontend.build import builds_folder


def test_a_checkout_is_built_in_place_unless_it_is_under_onedrive():
    plain, synced = Path("/Users/Ann/battleship"), Path("/Users/Ann/OneDrive - School/battleship")

    assert builds_folder(plain) == plain / ".build"
    assert builds_folder(synced) == builds_folder(None)
    assert not builds_folder(synced).is_relative_to(synced)
