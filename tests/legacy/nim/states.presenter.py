from battleship_app.states.choices import clock_choice, level_choice, opponent_choice
from battleship_app.states.phrases import called, plain
from battleship_app.states.presenter import MoveLine, Presenter, Stat, Words


class NimPresenter:
    def __init__(self):
        self.title = "Nim"
        self.words = Words("take", "taken", "counting", "lost")
        self.choices = {
            "opponent": opponent_choice("It can count."),
            "level": level_choice(recruit="", officer="", admiral=""),
            "clock": clock_choice("off", "one stick is taken"),
        }
        self.ladders = {"nim": "Nim"}

    def options(self, chosen):
        return {}

    def terms(self, options):
        return ["Nim"]

    def how_to_play(self, view):
        return ["Take the last stick."]

    def task(self, view):
        return "take some sticks"

    def report(self, view):
        return [[plain(f"{called(view, view.to_act)}: {view.game.sticks} left.")]]

    def round(self, view):
        return len(view.log) // 2 + 1

    def progress(self, view):
        return []

    def stats(self, view):
        return Stat(name="takes", label="takes", values=[str(len(view.log))]), []

    def frames(self, view):
        return {}

    def commentary(self, view, results):
        line = {"grade": "", "story": [], "comment": ""}
        return [MoveLine(seat=int(m.seat), text=m.notation, **line) for m in view.log], {}


PRESENTER: Presenter = NimPresenter()
