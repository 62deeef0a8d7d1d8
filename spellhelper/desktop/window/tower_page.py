"""The game: a board, its words, and the moves played or planned."""

from __future__ import annotations

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSplitter, QTabWidget, QVBoxLayout, QWidget

from spellhelper.board import Cell
from spellhelper.desktop.application import plain_label
from spellhelper.desktop.window.banner import Banner
from spellhelper.desktop.window.board_view import BoardView, typed_over
from spellhelper.desktop.window.game_link import GameLink
from spellhelper.desktop.window.picture_view import PictureView
from spellhelper.desktop.window.plan_pane import PlanPane
from spellhelper.desktop.window.word_list import NUMBER, Row, WordList
from spellhelper.errors import Message
from spellhelper.play.game import Game
from spellhelper.play.state import GameState, UnlistedWordError
from spellhelper.reading import Reading
from spellhelper.render.marks import Marks
from spellhelper.solver.rules import Move
from spellhelper.words.definitions import meaning

_HOW_TO_PLAY = "Drag a word to play it. Click a tile to see its words or to correct it."
_HOW_TO_CORRECT = "Type a letter, * for a star, # for a blank, or a digit for a minimum length."


class TowerPage(QSplitter):
    def __init__(self, link: GameLink, banner: Banner) -> None:
        super().__init__()
        self._link, self._banner = link, banner
        self._shown: GameState | None = None
        self._paths: dict[str, list[Move]] = {}
        self._shows_picture = False

        self.picture, self.board, self.help = PictureView(), BoardView(), plain_label()
        self.words, self.plan = WordList("Score", NUMBER), PlanPane(link, banner)
        self.score, self.about = plain_label(), plain_label()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.words, "Wor&ds")
        self.tabs.addTab(self.plan, "Plan and &moves")
        self.play_button = QPushButton("&Play word")
        self.ban_button = QPushButton("The game &refused it")
        self.ban_button.setToolTip("Never offer this word again, and plan without it")
        self._lay_out()

        link.changed.connect(self._show)
        self.board.cell_selected.connect(self._list_words)
        self.board.key_typed.connect(self._correct)
        self.board.path_dragged.connect(self._play_path)
        self.picture.cell_clicked.connect(self._select)
        for signal in self.words.changed, self.tabs.currentChanged:
            signal.connect(self._mark)
        for signal in self.words.activated, self.plan.moves.activated, self.play_button.clicked:
            signal.connect(self.play_selected)
        self.ban_button.clicked.connect(self._ban_selected)
        self._mark()

    @property
    def is_on_plan_tab(self) -> bool:
        return self.tabs.currentWidget() is self.plan

    @property
    def selected_move(self) -> Move | None:
        if self.is_on_plan_tab:
            return self.plan.moves.next_move
        row = self.words.current
        return self._paths[row.word][self.words.path_index] if row else None

    @property
    def listed(self) -> tuple[Move, ...]:
        """The best path of each word in the list, in its order."""
        return tuple(self._paths[word][0] for word in self.words.words)

    def show_picture(self, wanted: bool) -> None:
        """Show the picture beside the board, for as long as the board is the one in it."""
        self._shows_picture = wanted
        source = self._shown and self._shown.source
        if wanted and source and source.picture is not None:
            self.picture.set_picture(source.picture, source.reading)
            self.picture.show()
        else:
            self.picture.hide()

    def play_selected(self) -> None:
        if self.is_on_plan_tab:
            self.plan.moves.advance()
        elif move := self.selected_move:
            self._play_path(move.path)

    def start_plan(self) -> None:
        self.tabs.setCurrentWidget(self.plan)
        self.plan.start()

    def _lay_out(self) -> None:
        line = self.fontMetrics().lineSpacing()
        self.help.setMinimumHeight(2 * line)
        self.about.setMinimumHeight(3 * line)
        left, right = QWidget(), QWidget()
        board_side, list_side = QVBoxLayout(left), QVBoxLayout(right)
        views, buttons = QHBoxLayout(), QHBoxLayout()
        views.addWidget(self.picture, 1)
        views.addWidget(self.board, 1)
        self.picture.hide()
        board_side.addLayout(views, 1)
        board_side.addWidget(self.help)
        list_side.addWidget(self.score)
        list_side.addWidget(self.tabs, 1)
        list_side.addWidget(self.about)
        list_side.addLayout(buttons)
        buttons.addWidget(self.play_button)
        buttons.addWidget(self.ban_button)
        self.addWidget(left)
        self.addWidget(right)
        self.setChildrenCollapsible(False)
        self.setSizes([690, 470])

    def _show(self) -> None:
        old, state = self._shown, self._link.state
        assert state
        self._shown, record, position = state, state.record, state.position
        is_same_game = old is not None and old.record.started == record.started
        is_next = old is not None and is_same_game and old.record.turns == record.turns[:-1]
        move = record.turns[-1].move if is_next else None
        if move or not is_same_game:
            self.board.selected = None
        if not is_same_game:
            self.tabs.setCurrentWidget(self.plan if state.guide else self.words)
        self.board.set_board(record.board, record.rules.name, move, position.reading.faces)
        self.show_picture(self._shows_picture)
        bonus = record.total - record.score
        extra = f" (+{bonus:,} bonus at the end)" * bool(bonus)
        self.score.setText(f"Score {position.points(record.score)}{extra}. {position.rules_line}.")
        self.plan.show_state(state)
        self._list_words()

    def _select(self, cell: Cell) -> None:
        self.board.setFocus()
        self.board.select(cell)

    def _play_path(self, path: tuple[Cell, ...]) -> None:
        assert self._shown
        board = self._shown.record.board

        def play(game: Game) -> UnlistedWordError | None:
            try:
                if game.now.record.board == board:  # Not twice, for a key that was held down.
                    game.play(path)
            except UnlistedWordError as error:
                return error
            return None

        def add_and_play(word: str) -> None:
            self._link.do(lambda game: game.add(word))
            self._link.do(play)

        def offer_to_add(error: UnlistedWordError | None) -> None:
            if error:
                self._banner.warn(error.message)
                self._banner.offer("Add it and play it", lambda: add_and_play(error.word))

        self._link.do(play, offer_to_add)

    def _correct(self, cell: Cell, key: str) -> None:
        def correct(game: Game) -> int:
            before = game.now.record.board
            game.correct(cell, typed_over(before[cell], key))
            return sum(
                at != cell and tile != before[at] for at, tile in game.now.record.board.items()
            )

        def tell(others: int) -> None:
            if others:
                cause = f"That shape is now read as {key.upper()}, here and on {others} more"
                self._banner.add_warning(Message("glyph-corrected", cause))

        self._link.do(correct, tell)

    def _ban_selected(self) -> None:
        if not (move := self.selected_move):
            return

        def tell(_: None) -> None:
            self._banner.tell(f"{move.word.upper()} is banned, and will not be offered again.")
            self._banner.offer("Undo", lambda: self._link.do(lambda game: game.unban(move.word)))

        self._link.do(lambda game: game.ban(move.word), tell)

    def _list_words(self) -> None:
        """List every word, or those through the selected tile."""
        if not self._shown:
            return
        position, cell = self._shown.position, self.board.selected
        self._paths = self._link.paths(cell)
        rows = [
            Row(
                word,
                best.score,
                position.points(best.score),
                1 + len(others),
                ", ".join(position.notes(best)),
            )
            for word, (best, *others) in self._paths.items()
        ]
        self.words.set_rows(rows)
        self.help.setText(_tile_help(position.reading, cell))

    def _mark(self) -> None:
        move = self.selected_move
        self.play_button.setEnabled(move is not None)
        self.ban_button.setEnabled(move is not None)
        if state := self._shown:
            step = state.guide and state.guide.step
            marks = Marks.of(state.position.reading, move, step.saved if step else ())
            self.board.set_marks(marks)
            self.picture.set_marks(marks, self.board.selected)
            self.about.setText(_about(state, move) if move else "")


def _about(state: GameState, move: Move) -> str:
    """A word's meaning, and what it does for the plan or to it."""
    lines = [f"{move.word.upper()}: {meaning(move.word)}"]
    if state.guide and (step := state.guide.step):
        if move != step.move:
            lines.insert(0, state.guide.at_stake)
        elif step.purpose:
            lines.insert(0, f"{move.word.upper()} {step.purpose}.")
    return "\n".join(filter(None, lines))


def _tile_help(reading: Reading, cell: Cell | None) -> str:
    if cell is None:
        return _HOW_TO_PLAY
    if doubt := reading.doubts.get(cell):
        return f"This tile is doubtful {doubt}. {_HOW_TO_CORRECT}"
    return f"Showing the words through this tile; Esc shows all. {_HOW_TO_CORRECT}"
