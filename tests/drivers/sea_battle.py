"""Sea Battle's exact odds in thousandths, from a cell-by-cell count. The first grid is empty."""

import json
from pathlib import Path

_LINES = Path(__file__).with_name("sea_battle_odds.jsonl").read_text().splitlines()
SEA_BATTLE_ODDS = list(map(json.loads, _LINES))
