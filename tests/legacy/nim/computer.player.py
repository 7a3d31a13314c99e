class NimComputer:
    analyst = None

    def set_up(self, options, level, rng):
        return []

    def choose_move(self, view, seat, level, seed):
        return str(view.sticks % 3 or 1)


PLAYER = NimComputer()
