"""The review of a finished game. Its analysis is computed when it is not found stored."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import NamedTuple

from battleship_app.accounts.public_names import PublicNames
from battleship_app.coach import review_queries
from battleship_app.coach.review_queue import ReviewQueue, Stage
from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.fair_queue import Client, Priority, QueueFull
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games import openness
from battleship_app.games.match import Match
from battleship_app.games.match_view import MatchView, reviewers_view
from battleship_app.games.protocol import Json
from battleship_app.play.match.match_store import MatchStore, NoSuchGame


class Review(NamedTuple):
    view: MatchView
    is_own: bool
    shared: bool
    results: dict[str, list[Json]]
    """The results of each stage that is done."""
    progress: dict[str, float]
    """The progress of each other stage, in their order."""
    failed: bool
    sealed: bool
    """True for a hunt whose fleet others can still play, so that it cannot be shared."""


class Reviews(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._review_queue = runtime.service(ReviewQueue)
        self._names = runtime.service(PublicNames)
        self.seals: list[Callable[[Match], Awaitable[bool]]] = []
        """While any of these is true for a match, its review cannot be shared."""

    async def watch(
        self, tab: Caller, match_id: str, most_stages: int | None = None
    ) -> AsyncGenerator[Review, None]:
        """Yields at once, and again as the analysis, or its first `most_stages`, advances.

        Raises NoSuchGame, which a private game of somebody else's also gets.
        """
        results: dict[str, list[Json]] = {}
        stages: list[Stage] | None = None
        client = Client(tab.address, tab.person_id)
        with self._bus.subscribe(match_id, topics.review(match_id)) as watch:
            while True:
                match = await self._admit(tab, match_id)
                view = reviewers_view(match, tab.people)
                # Read the queue before the database, or a stage that ends between is in neither.
                queued = self._review_queue.progress(match_id)
                known = set(results)
                results = results | await self._database.read(
                    lambda db, known=known: review_queries.of(db, match_id, known)
                )
                if stages is None:
                    stages = _stages(view, client)[:most_stages]
                due = [stage for stage in stages if stage.name not in results]
                progress = {stage.name: queued.get(stage.name, 0) for stage in due}
                failed = match_id in self._review_queue.failed
                is_own = bool(tab.people & match.people)
                is_sealed = await self._is_sealed(match)
                yield Review(view, is_own, match.shared, results, progress, failed, is_sealed)
                self._review_queue.hurry(match_id, client)
                if not failed and (new := [stage for stage in due if stage.name not in queued]):
                    self._limits.reviews.spend(tab.person_id)
                    self._review_queue.add(new)
                await watch.change()

    async def first_stage(self, match: Match) -> dict[str, list[Json]]:
        """For grading: the results of the first stage, even if the match is deleted meanwhile.

        Raises QueueFull if it is dropped, and a Refusal if it fails.
        """
        stage = _stages(reviewers_view(match, set()), _grading_client(match))[0]
        with self._bus.subscribe(topics.review(match.id)) as watch:
            # Read the queue before the database, or a stage that ends between is done again.
            if not (queued := self._review_queue.stages_of(match.id).get(stage.name)):
                stored = await self._database.read(
                    lambda db: review_queries.of(db, match.id, set())
                )
                if stage.name in stored:
                    return {stage.name: stored[stage.name]}
                self._review_queue.add([stage])
                queued = self._review_queue.stages_of(match.id)[stage.name]
            while self._review_queue.stages_of(match.id).get(stage.name) is queued:
                await watch.change()
        if queued.is_done:
            return {stage.name: queued.results}
        if match.id in self._review_queue.failed:
            raise Refusal("This game could not be analysed.")
        raise QueueFull("reviews")

    async def share(self, tab: Caller, match_id: str, shared: bool) -> None:
        if shared and await self._is_sealed(await self._match_store.latest(tab, match_id)):
            raise Refusal("Others can still hunt this fleet, so its review cannot be shared yet.")
        await self._match_store.change(tab, match_id, lambda match: openness.share(match, shared))

    async def _is_sealed(self, match: Match) -> bool:
        for is_sealed in self.seals:
            if await is_sealed(match):
                return True
        return False

    async def _admit(self, tab: Caller, match_id: str) -> Match:
        try:
            match = await self._match_store.latest(tab, match_id)
        except NoSuchGame:
            if not await self._database.read(lambda db: review_queries.open_to_all(db, match_id)):
                raise
            match = self._names.for_onlooker(tab, await self._match_store.read(match_id))
        openness.require_finished(match)
        return match


def _grading_client(match: Match) -> Client:
    """Grading waits for every review that a player has asked for, unless the game is a hunt.

    A contest's table waits for its hunts' grades, so together they get the turns of one address.
    """
    if match.contest_id:
        return Client(match.contest_id, min(match.people))
    return Client(priority=Priority.OFF_SCREEN)


def _stages(view: MatchView, client: Client) -> list[Stage]:
    analyst = COMPUTERS[view.kind].analyst
    is_slow = analyst.is_slow(view.game)
    return [
        Stage(view.match_id, view.kind, name, rank, tasks, client=client, is_slow=is_slow)
        for rank, (name, tasks) in enumerate(analyst.review(view.game).items())
    ]
