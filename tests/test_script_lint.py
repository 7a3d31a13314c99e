"""The Biome plugin that keeps assets/scripts from changing nodes that React owns."""

import re
import shutil
import subprocess

from scripts.biome import ROOT, install_biome

FORBIDDEN = [
    'node.textContent = "text";',
    'node.innerHTML += "<p>";',
    "node.tabIndex = 0;",
    "node.ariaBusy = true;",
    "document.body.hidden ||= true;",
    "this.node.hidden = true;",
    'node["hidden"] = true;',
    'node.dataset.lit = "";',
    "delete node.dataset.lit;",
    'node.classList.add("is-lit");',
    'node.style.setProperty("--turns", 1);',
    'node?.setAttribute("aria-invalid", true);',
    'node.removeAttribute("data-lit");',
    "node.append(other);",
    "node.remove();",
    "Object.assign(node, { hidden: true });",
]
ALLOWED = [
    "node.focus();",
    "node.showModal();",
    'node.removeEventListener("click", listener);',
    "node.scrollTop = 0;",
    'input.value = "";',
    "ref.current = node.dataset.cell;",
    'this.action = node.getAttribute("action");',
]


def test_biome_reports_each_dom_write_and_nothing_else(tmp_path):
    for folder in ("scripts", "assets/scripts"):
        (tmp_path / folder).mkdir(parents=True)
    for name in ("biome.json", "scripts/no-dom-writes.grit"):
        shutil.copy(ROOT / name, tmp_path / name)
    lines = FORBIDDEN + ALLOWED
    (tmp_path / "assets/scripts/sample.js").write_text("\n".join(lines))

    command = [*install_biome(), "lint", "--reporter=github"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    reported = re.findall(r"^::error title=plugin,.*?,line=(\d+)", done.stdout, re.MULTILINE)
    assert {lines[int(number) - 1] for number in reported} == set(FORBIDDEN), done.stderr
    assert done.returncode == 1
