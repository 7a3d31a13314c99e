"""The import rule that import-linter cannot state, since it goes by what a module holds."""

import grimp

from tests.drivers.server import ROOT


def test_services_queries_and_wording_know_no_reflex():
    graph = grimp.build_graph("battleship_app", include_external_packages=True, cache_dir=None)
    modules = [
        ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for file in (ROOT / "battleship_app").rglob("*.py")
        if file.stem.endswith(("_queries", "_text", "presenter"))
        or "(Service):" in file.read_text()
    ]

    assert "battleship_app.online.invites.invites" in modules
    assert [each for each in modules if graph.chain_exists(each, "reflex")] == []
