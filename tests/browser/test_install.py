"""The game with no checkout: from a wheel, from git, and by the Dockerfile's steps."""

import json
import re
import shutil
import subprocess
import sys
import tomllib

import httpx
import pytest

from tests.drivers.server import ROOT, Server, clean_environment

pytestmark = pytest.mark.release


class Machine:
    """A Python with nothing installed, and empty caches."""

    def __init__(self, folder):
        self.folder, self.venv = folder, folder / "opt" / "venv"
        self.environment = clean_environment(
            XDG_CACHE_HOME=str(folder / "opt" / "cache"),
            XDG_DATA_HOME=str(folder / "share"),
            PIP_COMPILE="0",  # only what is imported is compiled
        )
        self.environment.pop("PYTHONPATH", None)
        self.environment["PATH"] = f"{self.venv / 'bin'}:{self.environment['PATH']}"
        self.run(f"{sys._base_executable} -m venv {self.venv}")

    def run(self, command, status=0, cwd=None):
        done = subprocess.run(
            command,
            shell=True,
            cwd=cwd or self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def server(self, name, **environment):
        (self.folder / name).mkdir()
        server = Server(self.folder / name)
        server.command[0] = self.venv / "bin" / "battleship"
        server.environment = self.environment | environment
        return server


@pytest.fixture
def repository(tmp_path):
    """The working tree's files, committed."""
    listed = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT)
    for name in listed.decode().splitlines():
        if (ROOT / name).is_file():
            (tmp_path / "repository" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "repository" / name)
    commit = "git init -q && git add . && git -c user.name=t -c user.email=t@test commit -qm all"
    subprocess.run(commit, shell=True, cwd=tmp_path / "repository", check=True)
    return tmp_path / "repository"


def plays_a_move(new_visitor, server):
    tab = new_visitor(at=server).tab().start().play("A1")
    tab.expect("handover", seat=2, moves=1)
    tab.page.close()


def follow_the_dockerfile(machine, repository):
    """Runs its build stage, except the system set-up. Returns its health check and command."""
    source = machine.folder / "source"
    source.mkdir()
    text = (repository / "deploy" / "Dockerfile").read_text().replace("\\\n", "")
    ignored = (repository / "deploy" / "Dockerfile.dockerignore").read_text().split()
    _, stage, final = re.split(r"^FROM base.*", text, flags=re.MULTILINE)
    for line in stage.partition("USER battleship")[2].splitlines():
        if line.startswith("COPY"):
            *names, target = line.split()[2:]
            assert all(f"!{name}" in ignored for name in names)
            machine.run(f"cp -r {' '.join(names)} {source / target}", cwd=repository)
        elif line.startswith("RUN"):
            machine.run(line[4:].replace("/opt/battleship", str(machine.venv.parent)), cwd=source)
    shutil.rmtree(source)
    assert "USER battleship" in final
    assert not re.search("^VOLUME", final, re.MULTILINE)
    return map(json.loads, re.findall(r"CMD (\[.*)", final))


def test_a_wheel_a_git_address_and_the_dockerfile_each_give_the_whole_game(
    new_visitor, repository, tmp_path
):
    """One test, because the three share the libraries and the build, which take a minute."""
    machine = Machine(tmp_path)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    machine.run(f"pip wheel --no-deps {repository} && pip install battleship_app-*.whl")
    assert machine.run("battleship --version") == f"battleship, version {version}\n"
    assert {"serve", "build", "backup"} <= set(machine.run("battleship --help").split())
    no_driver = "BATTLESHIP_DATABASE_URL=postgres://127.0.0.1:1/games battleship serve"
    assert "[hosting]" in machine.run(no_driver, status=1)
    with machine.server("from a wheel") as server:
        plays_a_move(new_visitor, server)
        for file in "manifest.webmanifest", "icon-512.png", "preview.png":
            served = httpx.get(f"{server.url}/{file}", trust_env=False)
            assert served.content == (ROOT / "assets" / file).read_bytes()
    assert "Building" in server.log.read_text()
    assert (tmp_path / "share" / "battleship" / "battleship.sqlite3").exists()

    machine.run(f"pip uninstall -y battleship-app && pip install git+file://{repository}")
    with machine.server("from git", BATTLESHIP_PUBLIC_URL="https://example.org") as server:
        plays_a_move(new_visitor, server)
    assert "Building" not in server.log.read_text()

    machine.run("pip uninstall -y battleship-app")
    health_check, command = follow_the_dockerfile(machine, repository)
    server = machine.server("as an image", PATH=str(machine.venv / "bin"))  # and so, no npm
    server.command = [*command[:-1], f"{command[-1]} --host=127.0.0.1"]
    server.environment |= {"PORT": str(server.port), "BATTLESHIP_PLATFORM_SETTINGS": "on"}
    with server:
        plays_a_move(new_visitor, server)
        assert subprocess.run(health_check, env=server.environment).returncode == 0
    assert subprocess.run(health_check, env=server.environment, capture_output=True).returncode
    machine.run("python -c 'import psycopg'")
