"""What Battleship supplies to the shared pages."""

from battleship_app.components.battleship.board import legend
from battleship_app.components.battleship.poster import posters
from battleship_app.pages.battleship import review
from battleship_app.pages.battleship.fleet_editor import fleet_editor
from battleship_app.pages.battleship.game_screen import boards
from battleship_app.pages.battleship.retry import retry
from battleship_app.pages.page_parts import PageParts
from battleship_app.presenters.battleship.how_to_play import THE_BASICS, WAYS

PAGE_PARTS = PageParts(
    slogan=("Find their fleet", "before they find yours"),
    pitch="Battleship with tetris-shaped ships, or the fleet of your choice.",
    basics=THE_BASICS,
    pieces=posters,
    legend=legend,
    boards=boards,
    replay=review.replay,
    verdict=review.verdict,
    analysis=review.analysis,
    ways=WAYS,
    findings=review.findings,
    retry=retry,
    editor=fleet_editor,
)
