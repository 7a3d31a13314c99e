import re

import pytest

from tests.drivers.server import ROOT

SHEETS = "\n".join(path.read_text() for path in (ROOT / "assets" / "styles").rglob("*.css"))


def test_no_text_and_no_breakpoint_is_in_pixels_which_would_ignore_the_browsers_font_size():
    assert re.findall(r"(?:font(?:-size)?:|@media|@container)[^;{}]*\dpx", SHEETS) == []


@pytest.mark.parametrize(
    "feature", ["popover", r'content: [^;{}]* / "";', "@starting-style", "@scope"]
)
def test_they_need_nothing_that_safari_16_lacks(feature):
    assert re.findall(feature, SHEETS) == []
