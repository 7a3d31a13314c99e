"""Invite links. Opening one seats nobody; the first other person to accept it plays."""

import json
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import Connection

from battleship_app.accounts import account_queries, block_queries, profile_queries, removed_names
from battleship_app.accounts.public_names import PublicNames
from battleship_app.core import topics
from battleship_app.core.addresses import read_code, read_invite_link
from battleship_app.core.caller import Caller
from battleship_app.core.database import actions
from battleship_app.core.name_keys import look_alike, spelling
from battleship_app.core.presence import topic
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.short_codes import ShortCodes
from battleship_app.core.tokens import new_id
from battleship_app.core.typed_text import one_line
from battleship_app.errors import Refusal
from battleship_app.games.match import Match
from battleship_app.games.protocol import Json, Seat
from battleship_app.games.records import FORMER_PLAYER, Player
from battleship_app.online.invites import invite_queries
from battleship_app.online.notices.notices import Notices
from battleship_app.online.pending_games import PendingGames
from battleship_app.online.seating import Seating
from battleship_app.online.tables import InviteRow
from battleship_app.play.match.match_store import MatchStore, NoSuchGame
from battleship_app.play.match.matches import LONGEST_PLAYER_NAME
from battleship_app.play.match.new_match import Plan, SetUps

MOST_OPEN = 10
"""How many invites with no clock a person may have. A new one with a clock replaces the last."""
LINK_KEPT = timedelta(days=365)
"""Once it is accepted, its link leads its two players to their game for this long."""
GUEST_NAME = "Guest"
GUEST_MARK = " (guest)"
NICKNAME_REMOVED = f"The host has removed your nickname. For now, you play as “{GUEST_NAME}”."


class NoSuchInvite(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This invite has been used or withdrawn, or it has expired. "
            "If you sent or accepted it, open this link in the browser that you used then."
        )


@dataclass(frozen=True)
class Invitation:
    host_name: str
    plan: Plan
    is_own: bool
    rated: bool
    """Whether the game will be rated if both players have an account."""
    match_id: str | None
    """Set once it is accepted. Only its two players can then see the invite."""
    short_code: str
    host_is_away: bool
    host_account: str
    is_placing: bool
    """True until a sender who places ahead of the game is ready. Nobody else sees it meanwhile."""
    nickname_is_locked: bool


class Invites(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._names = runtime.service(PublicNames)
        self._match_store = runtime.service(MatchStore)
        self._notices = runtime.service(Notices)
        self._pending_games = runtime.service(PendingGames)
        self._seating = runtime.service(Seating)
        self._set_ups = runtime.service(SetUps)
        self._short_codes = runtime.service(ShortCodes)

    async def create(self, tab: Caller, plan: Plan) -> str:
        """Returns its code. One with a clock replaces the person's other offers of a live game.

        With no clock, a sender who places by hand does so in a match that has the code as its id.
        """
        self._limits.spend_new_game(tab.online_id, tab.address)
        await self._pending_games.require_room(tab, plan)
        options = await self._set_ups.check(tab, plan.kind, plan.options)
        now = self._clock.now()
        invite = InviteRow(
            code=new_id(),
            person_id=tab.online_id,
            host_name=tab.username or await self._guest_name(""),
            kind=plan.kind,
            options=json.dumps(plan.options),
            by_hand=plan.by_hand,
            clock=plan.clock,
            rated=bool(tab.account_id) and plan.can_be_rated,
            created_at=now,
            expires_at=now + plan.invite_lifetime,
        )

        def save(connection: Connection) -> None:
            actions.claim(connection, tab.action, invite.code)
            others = invite_queries.open_of(connection, tab.people, now)
            if not plan.clock and sum(not each.clock for each in others) >= MOST_OPEN:
                raise Refusal(f"You have {MOST_OPEN} open invites. Withdraw one first.")
            invite.short_code = self._short_codes.new(connection)
            invite_queries.add(connection, invite, now)

        if plan.clock:
            # Check for a resent action first, so that it does not replace its own invite.
            await self._database.read(lambda db: actions.require_new(db, tab.action))
            await self._pending_games.withdraw(tab.people)
        if _places_ahead(invite):
            players = Player(tab.online_id, by_hand=True), Player(by_hand=True)
            set_up = Match(invite.code, invite.code, plan.kind, options, players)
            await self._match_store.add(set_up, first=save)
        else:
            await self._database.write(save)
        self._pending_games.changed_for(invite.person_id)
        return invite.code

    async def watch(self, tab: Caller, code: str) -> AsyncGenerator[Invitation, None]:
        """The invite, now and after each change. Raises NoSuchInvite."""
        host = (await self._find(tab, code)).person_id
        has_account = host in await self._database.read(lambda db: profile_queries.of(db, {host}))
        host_room = topics.online_room(host)
        changes = code, topics.social(tab.account_id), topic(host_room)
        with self._bus.subscribe(*changes, tab=tab) as watch:
            while True:
                row = await self._find(tab, code)
                if tab.account_id and not row.match_id:
                    await self._require_no_block(tab.account_id, row.person_id)
                is_placing = _places_ahead(row) and await self._set_up(row) is None
                if is_placing and (await self._find(tab, code)).match_id:
                    continue  # it was accepted between the two reads
                if is_placing and row.person_id not in tab.people:
                    raise NoSuchInvite
                yield Invitation(
                    row.host_name,
                    plan_of(row),
                    is_own=row.person_id in tab.people,
                    rated=row.rated,
                    match_id=row.match_id,
                    short_code=row.short_code or "",
                    host_is_away=not self._presence.people(host_room),
                    host_account=host if has_account else "",
                    is_placing=is_placing,
                    nickname_is_locked=await self._names.nickname_is_locked(tab),
                )
                await watch.change()

    async def with_short_code(self, tab: Caller, typed: str) -> str | None:
        """The invite's long code. A wrong guess is counted when it is tried as a contest's."""
        if linked := read_invite_link(typed):
            return linked
        code = await self._database.read(
            lambda db: invite_queries.with_short_code(db, read_code(typed))
        )
        if code:  # past a limit a right code is refused too, or guessing would go on
            await self._attempts.require_room(self._attempts.wrong_code_keys(tab))
        return code

    async def set_nickname(self, tab: Caller, code: str, nickname: str) -> None:
        """For a guest who has sent this invite."""
        row = await self._find(tab, code)
        if row.person_id != tab.person_id or row.match_id:
            raise Refusal("Only a guest can give a nickname, for an open invite of their own.")
        await self._names.require_may_type(account_id="")
        name = await self._guest_name(nickname)

        def save(connection: Connection) -> None:
            self._require_allowed(connection, tab, nickname)
            invite_queries.change(connection, code, host_name=name)

        await self._database.write(save)
        self._bus.publish(code)

    async def accept(self, tab: Caller, code: str, *, by_hand: bool, nickname: str = "") -> str:
        """Returns the new match's id. Only a guest's nickname is used."""
        row = await self._find(tab, code)
        if row.match_id:
            return row.match_id
        if row.person_id in tab.people:
            raise Refusal("This is your own invite. Send the link to a friend.")
        plan = plan_of(row)
        await self._pending_games.require_room(tab, plan)
        host = Player(row.person_id, name=row.host_name, by_hand=row.by_hand)
        if _places_ahead(row):
            host = replace(host, setup=await self._set_up(row))
            if host.setup is None:
                raise NoSuchInvite
        name = tab.username or await self._guest_name(nickname)
        if not tab.username and spelling(name) == spelling(host.name):
            name = f"{name} 2"
        players = host, Player(tab.online_id, name=name, by_hand=by_hand)
        self._limits.layouts.spend(tab.person_id)

        def claim(connection: Connection, match: Match) -> None:
            self._require_allowed(connection, tab, nickname)
            blocked = block_queries.blocks_among(connection, match.people)
            kept_until = row.expires_at if row.clock else self._clock.now() + LINK_KEPT
            if blocked or not invite_queries.claim(connection, code, match.id, kept_until):
                raise NoSuchInvite

        try:
            match = await self._seating.create_match(
                tab, plan, players, rated=row.rated, claim=claim, action=tab.action
            )
        finally:
            self._bus.publish(code)
        self._notices.tell_accepted(match, "invite")
        return match.id

    async def withdraw(self, tab: Caller, code: str) -> str | None:
        """Returns None, or the match's id if the invite was accepted first."""
        if (await self._find(tab, code)).person_id not in tab.people:
            raise Refusal("Only its sender can withdraw an invite.")

        def save(connection: Connection) -> bool:
            if withdrawn := invite_queries.withdraw(connection, code):
                actions.claim(connection, tab.action)
            return withdrawn

        if await self._database.write(save):
            self._bus.publish(code, by=tab)
            self._pending_games.changed_for(*tab.people)
            return None
        return (await self._find(tab, code)).match_id

    async def _set_up(self, row: InviteRow) -> Json:
        """What the sender has placed ahead. None until they are ready."""
        try:
            return (await self._match_store.read(row.code)).player(Seat.ONE).setup
        except NoSuchGame:  # it was accepted or withdrawn just now
            return None

    async def _guest_name(self, nickname: str) -> str:
        """A nickname that could be taken for an account's name, or for "You", is marked."""
        if not await self._names.may_type(account_id=""):
            nickname = self._names.draw_nickname()
        if not (name := one_line(nickname, "A nickname", LONGEST_PLAYER_NAME)):
            return GUEST_NAME
        is_taken = await self._database.read(
            lambda db: account_queries.has_look_alike(db, name, "")
        )
        is_unclear = is_taken or any(look_alike(name, each) for each in ("You", FORMER_PLAYER))
        return name + GUEST_MARK if is_unclear else name

    def _require_allowed(self, connection: Connection, tab: Caller, nickname: str) -> None:
        """Refuses a guest's nickname if the host removed it, or lately removed any of theirs."""
        if tab.username or not nickname.strip():
            return
        if removed_names.nickname_is_locked(connection, tab.person_id, self._clock.now()):
            raise Refusal(NICKNAME_REMOVED)
        for shown_as in (nickname, nickname + GUEST_MARK):
            removed_names.require_not_removed(connection, tab.person_id, shown_as)

    async def _require_no_block(self, me: str, host: str) -> None:
        """To someone whom the host has blocked, the invite looks like one that was withdrawn."""

        def check(connection: Connection) -> None:
            if block_queries.has_blocked(connection, me, host):
                raise Refusal("This invite is from a player whom you have blocked.")
            if block_queries.has_blocked(connection, host, me):
                raise NoSuchInvite

        await self._database.read(check)

    async def _find(self, tab: Caller, code: str) -> InviteRow:
        row = await self._database.read(lambda db: invite_queries.find(db, code, self._clock.now()))
        if row is None:
            raise NoSuchInvite
        if row.match_id:
            try:
                await self._match_store.recent(tab, row.match_id)
            except NoSuchGame:
                raise NoSuchInvite from None
        return row


def plan_of(row: InviteRow) -> Plan:
    return Plan(row.kind, json.loads(row.options), by_hand=row.by_hand, clock=row.clock)


def _places_ahead(row: InviteRow) -> bool:
    """Whether the sender places ships before the game, so that the friend can fire at once."""
    return row.by_hand and not row.clock and not row.match_id
