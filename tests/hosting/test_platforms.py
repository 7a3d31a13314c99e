"""Each platform's variables and headers, as its documentation gives them."""

import re
import tomllib
from types import SimpleNamespace

import httpx
import pytest

from battleship_app.core.settings import read_settings
from battleship_app.errors import CannotStart
from battleship_app.migrations.migrate import prepare_storage
from tests.drivers.accounts import PASSWORD, new_name
from tests.drivers.server import BIN, ROOT, Server

VARIABLES = {
    "image": {"BATTLESHIP_PLATFORM_SETTINGS": "on"},
    "Render": {"RENDER": "true", "RENDER_EXTERNAL_URL": "https://ships.onrender.com"},
    "Railway": {
        "RAILWAY_ENVIRONMENT_NAME": "production",
        "RAILWAY_PUBLIC_DOMAIN": "ships.up.railway.app",
    },
    "Fly": {"FLY_APP_NAME": "ships"},
    "Heroku": {"DYNO": "web.1", "HEROKU_APP_DEFAULT_DOMAIN_NAME": "ships-1a.herokuapp.com"},
}
DATABASE = {"DATABASE_URL": "postgres://ann:secret@db/games"}
on_each = pytest.mark.parametrize("platform", VARIABLES)


def through_proxy(platform, client, forged):
    """What arrives when a client sends a forged address in every header that might be read."""
    names = ("x-forwarded-for", "x-real-ip", "fly-client-ip", "cf-connecting-ip", "true-client-ip")
    passed = f"{forged}, {client}"
    added = {
        "image": {},
        "Render": {"cf-connecting-ip": client, "x-forwarded-for": f"{passed}, 10.0.0.9"},
        "Railway": {"x-real-ip": client},
        "Fly": {"fly-client-ip": client, "x-forwarded-for": f"{passed}, 203.0.113.9"},
        "Heroku": {"x-forwarded-for": passed},
    }
    return dict.fromkeys(names, forged) | added[platform] | {"x-forwarded-proto": "https"}


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("platform", "site"),
    [
        ("image", None),
        ("Render", "https://ships.onrender.com"),
        ("Railway", "https://ships.up.railway.app"),
        ("Fly", "https://ships.fly.dev"),
        ("Heroku", "https://ships-1a.herokuapp.com"),
    ],
)
def test_a_server_takes_the_port_the_database_and_both_addresses(
    tmp_path, postgres, platform, site
):
    given = VARIABLES[platform] | {"BATTLESHIP_REGISTRATIONS_PER_HOUR": "1"}
    server = Server(tmp_path, DATABASE_URL=postgres.new_database(), **given)
    server.command = [BIN / "battleship", "serve", "--host=127.0.0.1"]
    server.environment["PORT"] = str(server.port)
    transport = httpx.HTTPTransport(local_address="127.0.0.2")  # which no setting trusts

    with server, httpx.Client(transport=transport, base_url=server.url) as proxy:

        def register(client, forged):
            name, headers = new_name("Bo"), through_proxy(platform, client, forged)
            form = {"username": name, "email": f"{name}@example.org", "password": PASSWORD}
            return proxy.post("/account/register", data=form, headers=headers).status_code

        page = proxy.get("/", headers=through_proxy(platform, "192.0.2.1", "198.51.100.1"))
        first, again = register("192.0.2.1", "198.51.100.1"), register("192.0.2.1", "198.51.100.2")
        another = register("192.0.2.2", "198.51.100.1")

    # The bare image has no proxy, so there every request is from 127.0.0.2, by plain HTTP.
    assert (first, again, another) == (200, 429, 200 if site else 429)
    assert ("Secure" in page.headers["set-cookie"]) == bool(site)
    assert f'content="{site or server.url}/preview.png"' in page.text
    assert not server.database.exists()
    assert "Warning" not in server.log.read_text()
    with pytest.raises(CannotStart, match="games are in PostgreSQL"):
        read_settings(server.environment | {"DATABASE_URL": ""})


@pytest.fixture
def mounts(monkeypatch):
    mounted = set()
    monkeypatch.setattr("os.path.ismount", mounted.__contains__)
    return mounted


@pytest.fixture
def read(tmp_path, mounts):
    return lambda given: read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path / "data")} | given)


@on_each
@pytest.mark.parametrize("more", [{}, {"DATABASE_URL": "sqlite:///games.sqlite3"}])
def test_with_no_lasting_storage_a_start_is_refused_unless_it_insists(read, platform, more):
    with pytest.raises(CannotStart, match="set DATABASE_URL to a PostgreSQL") as refusal:
        read(VARIABLES[platform] | more)

    name, url = re.findall(r"set (\w+)=(.+)\.$", str(refusal.value))[0]
    insisted = read(VARIABLES[platform] | more | {name: url})
    assert (insisted.database_url, insisted.warnings) == (url, ())
    assert ("mount a volume" in str(refusal.value)) == (platform != "Heroku")


def test_a_mount_in_memory_is_no_volume(read, mounts, tmp_path, monkeypatch):
    mounts.add(tmp_path)
    in_memory = SimpleNamespace(mountpoint=str(tmp_path), fstype="tmpfs")
    monkeypatch.setattr("psutil.disk_partitions", lambda **_: [in_memory])

    with pytest.raises(CannotStart, match="would lose every game"):
        read(VARIABLES["image"])


@pytest.mark.parametrize("platform", ["image", "Render", "Railway", "Fly"])
def test_a_volume_at_or_above_the_data_folder_is_enough(read, mounts, tmp_path, platform):
    mounts.add(tmp_path)

    assert read(VARIABLES[platform]).warnings == ()


def test_heroku_has_no_volumes_and_railway_says_where_its_own_is(read, mounts, tmp_path):
    railway = VARIABLES["Railway"]

    assert read(railway | {"RAILWAY_VOLUME_MOUNT_PATH": str(tmp_path)}).warnings == ()
    with pytest.raises(CannotStart, match="would lose"):
        read(railway | {"RAILWAY_VOLUME_MOUNT_PATH": "/elsewhere"})
    mounts.add(tmp_path)
    with pytest.raises(CannotStart, match="would lose"):
        read(VARIABLES["Heroku"])


@pytest.mark.parametrize("given", [*VARIABLES.values(), {"PORT": "8000"}])
def test_a_site_that_has_its_data_keeps_it(read, given):
    prepare_storage(before := read({}))

    chosen = read(given | DATABASE)

    assert read(given).database_url == chosen.database_url == before.database_url
    assert "the games stay in" in chosen.warnings[0]
    assert "secret" not in repr(chosen)


@pytest.mark.parametrize("given", [DATABASE, {"PORT": "80"}, {"RENDER": "gpu"} | DATABASE])
def test_another_projects_variables_change_nothing_on_ones_own_machine(read, given):
    assert read(given) == read({})


def test_an_unknown_platform_must_say_what_it_wants(read):
    given = DATABASE | {"PORT": "8123"}

    with pytest.raises(CannotStart, match="set BATTLESHIP_PLATFORM_SETTINGS=on"):
        read(given)

    chosen = read(given | {"BATTLESHIP_PLATFORM_SETTINGS": "on"})
    assert (chosen.port, chosen.database_url) == (8123, "postgresql://ann:secret@db/games")
    assert read(given | {"BATTLESHIP_DATABASE_URL": "sqlite:///own"}).warnings == ()


@on_each
def test_our_own_settings_win_except_for_the_port(read, platform):
    ours = {
        "BATTLESHIP_DATABASE_URL": "postgresql://ours/games",
        "BATTLESHIP_PUBLIC_URL": "https://games.example.org",
        "BATTLESHIP_PORT": "9000",
    }

    chosen = read(VARIABLES[platform] | DATABASE | ours | {"PORT": "8123"})

    assert (chosen.database_url, chosen.public_url, chosen.port) == (*[*ours.values()][:2], 8123)


def test_a_platform_can_be_ignored_and_may_give_no_address(read):
    assert read(VARIABLES["Fly"] | DATABASE | {"BATTLESHIP_PLATFORM_SETTINGS": "off"}) == read({})
    assert read(DATABASE | {"DYNO": "web.1"}).public_url is None
    with pytest.raises(CannotStart, match=r"^DATABASE_URL must"):
        read({"DYNO": "web.1", "DATABASE_URL": "mysql://db"})


def test_the_files_for_fly_and_render_name_files_that_exist_and_the_port_in_use(read):
    fly = tomllib.loads((ROOT / "deploy" / "fly.toml").read_text())
    (dockerfile,) = re.findall("dockerfilePath: (.+)", (ROOT / "deploy/render.yaml").read_text())

    on_fly = read(VARIABLES["Fly"] | DATABASE | fly["env"])

    assert on_fly.port == fly["http_service"]["internal_port"]
    assert all((ROOT / "deploy" / file).is_file() for file in fly["build"].values())
    assert (ROOT / dockerfile).is_file()
