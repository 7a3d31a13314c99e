"""`python -m benchmarks [--json]`"""

import sys

try:
    from benchmarks.report import report
except ModuleNotFoundError as error:
    sys.exit(f"The benchmarks need {error.name}: pip install -e '.[test]'")

report()
