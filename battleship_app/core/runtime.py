"""What all the services of one worker share, and the one instance of each service."""

from functools import cache
from random import Random, SystemRandom
from typing import Any, TypeVar

from battleship_app.core.attempts import Attempts
from battleship_app.core.bus import Bus
from battleship_app.core.clock import Clock
from battleship_app.core.cluster import Cluster
from battleship_app.core.database.channel import Channel
from battleship_app.core.database.database import Database
from battleship_app.core.database.url import sqlite_file
from battleship_app.core.outages import Outages
from battleship_app.core.presence import Presence
from battleship_app.core.process_pool import ProcessPool
from battleship_app.core.rate_limit import Limits
from battleship_app.core.settings import Settings, settings

S = TypeVar("S", bound="Service")


class Runtime:
    """A server's process has one. A test makes several, to play the part of several workers."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        rng: Random,
        process_pool: ProcessPool,
    ) -> None:
        self.settings = settings
        self.database = database
        self.clock = clock
        self.rng = rng
        self.process_pool = process_pool
        self.limits = Limits(settings, clock)
        self.attempts = Attempts(settings, database, clock)
        self.outages = Outages(clock, database)
        self.bus = Bus()
        self.presence = Presence(self.bus, clock)
        channel = None if sqlite_file(settings.database_url) else Channel(settings.database_url)
        self.cluster = Cluster(channel, self.bus, self.presence, self.outages, clock)
        self._services: dict[type, Any] = {}

    def service(self, cls: type[S]) -> S:
        """This worker's instance of the class, created on first use."""
        if cls not in self._services:
            self._services[cls] = cls(self)
        return self._services[cls]


class Service:
    """The base of every service. One that needs others gets them from `runtime.service`."""

    def __init__(self, runtime: Runtime) -> None:
        self._settings = runtime.settings
        self._database = runtime.database
        self._clock = runtime.clock
        self._rng = runtime.rng
        self._process_pool = runtime.process_pool
        self._limits = runtime.limits
        self._attempts = runtime.attempts
        self._outages = runtime.outages
        self._bus = runtime.bus
        self._presence = runtime.presence
        self._cluster = runtime.cluster


@cache
def runtime() -> Runtime:
    """This process's. It is created on first use, because workers fork after import."""
    database = Database(settings().database_url)
    return Runtime(settings(), database, Clock(), SystemRandom(), ProcessPool())


def service(cls: type[S]) -> S:
    """For States and routes: this process's instance of a service."""
    return runtime().service(cls)
