"""What each hosting platform gives a server, by that platform's own documentation.

All of them put the port in PORT, and the database in DATABASE_URL.
"""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Platform:
    name: str
    sign: str = ""
    """A variable that is set on this platform alone: its name, or NAME=value."""
    public_url: str = ""
    """The site's address, with variables' names in braces."""
    client_header: str | None = None
    """Its last entry is the client's address, as the platform's proxy saw it."""
    default_port: int = 8000
    has_volumes: bool = True
    volume_variable: str = ""
    unwritable_advice: str = "give it to the server's user with chown"
    """What to do when the data folder cannot be written to."""

    def address(self, environ: Mapping[str, str]) -> str | None:
        try:
            return self.public_url.format_map(environ) or None
        except KeyError:
            return None


IMAGE = Platform("this container")
PLATFORMS = (
    # Render's requests pass Cloudflare, and X-Forwarded-For ends with the proxies of both.
    Platform("Render", "RENDER=true", "{RENDER_EXTERNAL_URL}", "cf-connecting-ip", 10000),
    Platform(
        "Railway",
        "RAILWAY_ENVIRONMENT_NAME",
        "https://{RAILWAY_PUBLIC_DOMAIN}",
        "x-real-ip",
        volume_variable="RAILWAY_VOLUME_MOUNT_PATH",
        unwritable_advice="set RAILWAY_RUN_UID=0, since Railway's volumes belong to root",
    ),
    Platform("Fly", "FLY_APP_NAME", "https://{FLY_APP_NAME}.fly.dev", "fly-client-ip", 8080),
    Platform(
        "Heroku",
        "DYNO",
        "https://{HEROKU_APP_DEFAULT_DOMAIN_NAME}",
        "x-forwarded-for",
        has_volumes=False,
        unwritable_advice="set BATTLESHIP_DATA_DIR=/tmp/battleship",
    ),
)


def find_platform(environ: Mapping[str, str]) -> Platform | None:
    signs = {*environ, *(f"{name}={value}" for name, value in environ.items())}
    return next((platform for platform in PLATFORMS if platform.sign in signs), None)
