"""The computer at Battleship. docs/computer.md tells how it plays.

A *berth* is one way to place one ship, and a *layout* is a berth for every ship. An *open hit* is
a hit on a ship that is still afloat. A docstring that begins with `[cell, berth]` or the like
names the axes of an array.
"""

import os

# BLAS reads these when NumPy is first imported. The matrices here are small, so more
# threads would only take cores from the web server or from the arena's other games.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
