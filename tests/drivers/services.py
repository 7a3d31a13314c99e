"""A worker in this process, with a short name for each of its services."""

from battleship_app.accounts.accounts import Accounts
from battleship_app.accounts.avatars.avatars import Avatars
from battleship_app.accounts.profiles import Profiles
from battleship_app.accounts.public_names import PublicNames
from battleship_app.accounts.reports.reports import Reports
from battleship_app.accounts.reset_mail import ResetMail
from battleship_app.accounts.sessions import Sessions
from battleship_app.admin.admin import Admin
from battleship_app.admin.moderation import Moderation
from battleship_app.coach.hints import LiveHints
from battleship_app.coach.record.grading import Grading
from battleship_app.coach.record.record import Records
from battleship_app.coach.review_queue import ReviewQueue
from battleship_app.coach.reviews import Reviews
from battleship_app.contests.contests import Contests
from battleship_app.contests.daily import Daily
from battleship_app.contests.entrants import Entrants
from battleship_app.contests.hunts import Hunts
from battleship_app.contests.own_contests import OwnContests
from battleship_app.contests.table.contest_tables import ContestTables
from battleship_app.contests.table.races import Races
from battleship_app.contests.transfer.transfers import Transfers
from battleship_app.core.database.actions import Actions
from battleship_app.core.health import Health
from battleship_app.core.housekeeping import Housekeeping
from battleship_app.core.runtime import Runtime
from battleship_app.online.game_chat import GameChat
from battleship_app.online.invites.challenges import Challenges
from battleship_app.online.invites.invites import Invites
from battleship_app.online.notices.notices import Notices
from battleship_app.online.notices.push_sender import PushSender
from battleship_app.online.pending_games import PendingGames
from battleship_app.online.queue.queue import Queue
from battleship_app.online.queue.queued_players import QueuedPlayers
from battleship_app.online.ratings.standings import Standings
from battleship_app.online.seating import Seating
from battleship_app.play.match.match_watch import MatchWatch
from battleship_app.play.match.matches import Matches
from battleship_app.social.direct_messages import DirectMessages
from battleship_app.social.feed import SocialFeed
from battleship_app.social.friends import Friends
from battleship_app.social.requests import SocialRequests
from battleship_app.worker import Worker


class Services(Worker):
    def __init__(self, settings, database, clock, rng, process_pool):
        super().__init__(runtime := Runtime(settings, database, clock, rng, process_pool))
        self.clock = clock
        self.cluster = runtime.cluster
        self.limits = runtime.limits
        self.outages = runtime.outages
        self.accounts = runtime.service(Accounts)
        self.actions = runtime.service(Actions)
        self.admin = runtime.service(Admin)
        self.avatars = runtime.service(Avatars)
        self.challenges = runtime.service(Challenges)
        self.contest_tables = runtime.service(ContestTables)
        self.contests = runtime.service(Contests)
        self.daily = runtime.service(Daily)
        self.direct_messages = runtime.service(DirectMessages)
        self.entrants = runtime.service(Entrants)
        self.friends = runtime.service(Friends)
        self.game_chat = runtime.service(GameChat)
        self.health = runtime.service(Health)
        self.hints = runtime.service(LiveHints)
        self.housekeeping = runtime.service(Housekeeping)
        self.hunts = runtime.service(Hunts)
        self.invites = runtime.service(Invites)
        self.match_watch = runtime.service(MatchWatch)
        self.matches = runtime.service(Matches)
        self.moderation = runtime.service(Moderation)
        self.notices = runtime.service(Notices)
        self.own_contests = runtime.service(OwnContests)
        self.pending_games = runtime.service(PendingGames)
        self.profiles = runtime.service(Profiles)
        self.public_names = runtime.service(PublicNames)
        self.push_sender = runtime.service(PushSender)
        self.queue = runtime.service(Queue)
        self.queued_players = runtime.service(QueuedPlayers)
        self.races = runtime.service(Races)
        self.record_grading = runtime.service(Grading)
        self.records = runtime.service(Records)
        self.reports = runtime.service(Reports)
        self.reset_mail = runtime.service(ResetMail)
        self.review_queue = runtime.service(ReviewQueue)
        self.reviews = runtime.service(Reviews)
        self.seating = runtime.service(Seating)
        self.sessions = runtime.service(Sessions)
        self.social_feed = runtime.service(SocialFeed)
        self.social_requests = runtime.service(SocialRequests)
        self.standings = runtime.service(Standings)
        self.transfers = runtime.service(Transfers)
