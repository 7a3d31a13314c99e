"""Turns a social feed into the rows of the Notifications and Social panels."""

from collections.abc import Sequence
from typing import TypedDict

from battleship_app.accounts.profile_queries import ProfileData, profile_data
from battleship_app.play.wording.online_terms import challenge_terms, placement
from battleship_app.social.feed import Feed
from battleship_app.social.friend_queries import Friend
from battleship_app.social.friends import Tie
from battleship_app.social.request_queries import Request, Status
from battleship_app.social.requests import plan_of
from battleship_app.web.message_data import Message
from battleship_app.web.urls import game_url

BLOCKED = "{name} is blocked."
BLOCKED_AND_REPORTED = "{name} is blocked, and your report has gone to the site’s host."
REMOVED = "{name} is no longer your friend."


class Notice(TypedDict):
    id: str
    profile: ProfileData
    text: str
    terms: str
    """A challenge's terms; empty for a friend request."""
    outcome: str
    """Empty while it can be answered."""
    at: float
    kind: str
    """A challenge's game."""
    placement: str
    """The challenger's placement, which the viewer is offered first."""
    is_away: bool
    """Whether a live game would have to wait for the challenger."""


class Contact(TypedDict):
    profile: ProfileData
    tie: str
    """The value of a Tie."""
    request_id: str
    """The id of the viewer's open friend request to them."""
    has_old_messages: bool


class FriendEntry(TypedDict):
    profile: ProfileData
    request_id: str
    """The id of the viewer's open challenge to them."""
    presence: str
    unread: int
    game_url: str
    challenge_id: str
    """The id of their open challenge to the viewer."""
    challenge_terms: str
    challenge_kind: str
    challenge_placement: str
    challenger_is_away: bool
    sent_terms: str
    """The terms of the viewer's open challenge to them."""


class FeedPresenter:
    def __init__(self, feed: Feed, server: str) -> None:
        self._feed = feed
        self._server = server
        self._open = [each for each in feed.requests if each.status is Status.OPEN]

    def notices(self) -> list[Notice]:
        listed = filter(_is_listed, self._feed.requests)
        order = sorted(listed, key=lambda r: (r.status is Status.OPEN, r.is_news, r.sent_at))
        return [self._notice(request) for request in reversed(order)]

    def friends(self, as_shown: Sequence[str] = ()) -> list[FriendEntry]:
        """Friends with unread messages first, then those online. Rows already shown stay put."""
        places = {account_id: place for place, account_id in enumerate(as_shown)}
        theirs, mine = self._open_challenges(received=True), self._open_challenges(received=False)
        entries = []
        for friend in self._feed.friends:
            account_id = friend.profile.account_id
            entries.append(self._friend(friend, theirs.get(account_id), mine.get(account_id)))
        entries.sort(key=lambda each: (not each["unread"], each["presence"] == "offline"))
        return sorted(entries, key=lambda each: places.get(each["profile"]["id"], len(places)))

    def contacts(self) -> list[Contact]:
        """The search's results; with no search, former friends and those asked or blocked."""
        feed = self._feed
        requests = [each for each in self._open if not each.kind]
        ties = {
            each.other.account_id: Tie.ASKING if each.received else Tie.ASKED for each in requests
        }
        ties |= {friend.profile.account_id: Tie.FRIEND for friend in feed.friends}
        ties |= {profile.account_id: Tie.BLOCKED for profile in feed.blocked}
        asked = {each.other.account_id: each.id for each in requests if not each.received}
        recipients = [each.other for each in requests if not each.received]
        former = {each.account_id for each in feed.former_friends}
        others = dict.fromkeys((*recipients, *feed.blocked, *feed.former_friends))
        return [
            Contact(
                profile=profile_data(profile, self._server),
                tie=ties.get(profile.account_id, Tie.STRANGER).value,
                request_id=asked.get(profile.account_id, ""),
                has_old_messages=profile.account_id in former,
            )
            for profile in (feed.found if feed.focus.search else others)
        ]

    def messages(self) -> list[Message]:
        me, companion = self._feed.me, self._feed.companion
        if companion is None:
            return []
        names = {each.account_id: each.username for each in (me, companion)}
        return [
            Message(
                id=message.id,
                name=names[message.sender_id],
                own=message.sender_id == me.account_id,
                text=message.text,
                at=message.sent_at.timestamp(),
            )
            for message in self._feed.messages
        ]

    def _friend(self, friend: Friend, received: Notice | None, sent: Notice | None) -> FriendEntry:
        """`received` and `sent` are the open challenges between the viewer and the friend."""
        profile, unread, match_id, may_watch = friend
        presence = "offline"
        if profile.account_id in self._feed.online:
            presence = "playing" if match_id else "online"
        return FriendEntry(
            profile=profile_data(profile, self._server),
            request_id=sent["id"] if sent else "",
            presence=presence,
            unread=unread,
            game_url=game_url(match_id) if match_id and may_watch else "",
            challenge_id=received["id"] if received else "",
            challenge_terms=received["terms"] if received else "",
            challenge_kind=received["kind"] if received else "",
            challenge_placement=received["placement"] if received else "",
            challenger_is_away=bool(received and received["is_away"]),
            sent_terms=sent["terms"] if sent else "",
        )

    def _open_challenges(self, *, received: bool) -> dict[str, Notice]:
        found = (each for each in self._open if each.kind and each.received == received)
        return {each.other.account_id: self._notice(each) for each in found}

    def _notice(self, request: Request) -> Notice:
        plan = plan_of(request)
        if request.received:
            text = "challenges you" if plan else "wants to be friends"
        else:
            text = f"{request.status} your challenge" if plan else "is now your friend"
        is_away = bool(plan and plan.clock) and request.other.account_id not in self._feed.online
        if request.status is Status.OPEN and is_away:
            text += ", but is offline just now"
        return Notice(
            id=request.id,
            profile=profile_data(request.other, self._server),
            text=text,
            terms=challenge_terms(plan, received=request.received) if plan else "",
            outcome="" if request.status is Status.OPEN else request.status.capitalize(),
            at=request.sent_at.timestamp(),
            is_away=is_away,
            kind=plan.kind if plan else "",
            placement=placement(plan) if plan else "",
        )


def _is_listed(request: Request) -> bool:
    """True for any received request, and for a sent one whose answer the sender is told."""
    told = (Status.ACCEPTED, Status.DECLINED) if request.kind else (Status.ACCEPTED,)
    return request.received or request.status in told
