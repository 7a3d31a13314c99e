"""The avatar of a player who has uploaded none: a made-up signal flag."""

import hashlib

_COLOURS = ("#f0c05a", "#5cb3ff", "#f5483f", "#6fe0a8", "#eaf1f8", "#c79bff", "#ff9d5c")
_GROUNDS = ("#17446f", "#4a202c", "#1d4d43", "#3a2d66", "#3b4a5c")
_FIELDS = (
    "M0 0h6v12H0z",
    "M0 0h12L0 12z",
    "M0 0h6v6H0zM6 6h6v6H6z",
    "M0 0h12v3H0zM0 9h12v3H0z",
    "M0 0l6 6-6 6zM12 0L6 6l6 6z",
    "M0 12l6-5 6 5zM0 0h12v2H0z",
)
_CHARGES = (
    "M6 3l3 3-3 3-3-3z",
    "M4 4h4v4H4z",
    "M5 3h2v2h2v2H7v2H5V7H3V5h2z",
    "M6 3.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
    "M6 3l3 5H3z",
)


def default_avatar(account_id: str) -> str:
    """An SVG that depends only on the account's id."""
    dice = hashlib.sha256(account_id.encode()).digest()
    ground, field, charge, colour = (
        choices[die % len(choices)]
        for choices, die in zip((_GROUNDS, _FIELDS, _CHARGES, _COLOURS), dice, strict=False)
    )
    others = [each for each in _COLOURS if each != colour]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 12 12" width="256" height="256">'
        f'<path d="M0 0h12v12H0z" fill="{ground}"/><path d="{field}" fill="{colour}"/>'
        f'<path d="{charge}" fill="{others[dice[-1] % len(others)]}" stroke="{ground}"'
        ' stroke-width=".5"/></svg>'
    )
