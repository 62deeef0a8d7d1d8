"""The one panel: the switch, the score, the hint and what can be done about it."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QMouseEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from spellhelper.board import EMPTY
from spellhelper.overlay.controls import Control, Kind, cautions, remarks
from spellhelper.overlay.sticker import float_above
from spellhelper.play.view import GameView
from spellhelper.reading import Reading
from spellhelper.render.looks import CASING, COVERED, DOUBT, GREY, MARK_COLOUR

WIDTH = 280
_LONGEST_HALF_LABEL = 18
_STYLE = f"""
Panel, QMenu {{ background: rgb{CASING}; border: 1px solid #55576a; }}
QWidget {{ color: white; font-size: 13px; }}
QPushButton {{ background: #343644; border: none; border-radius: 4px; padding: 5px 6px; }}
QPushButton:hover, QMenu::item:selected {{ background: #4b4e62; }}
QPushButton:checked {{ background: white; color: black; }}
QPushButton::menu-indicator {{ width: 0; }}
#score {{ font-size: 15px; }}
#word {{ font-size: 20px; font-weight: bold; color: rgb{MARK_COLOUR}; }}
#flags {{ font-weight: bold; color: rgb{COVERED}; }}
#cautions {{ color: rgb{DOUBT}; }}
#remarks {{ color: rgb{GREY}; }}
"""
_PITCH = 30
_HELP = (
    "Click a tile, type what it is, and press Enter.\nA star is E*, a blank #, no tile a full stop."
)


class Panel(QWidget):
    """It floats over the game, or else is an ordinary window with a picture of the board.

    The controls are on top, so that none moves under the pointer as the text changes.
    """

    chosen = Signal(object)
    """A `Control`."""
    correction_wanted = Signal()
    dropped = Signal()
    closed = Signal()

    def __init__(self, *, floats: bool) -> None:
        super().__init__(
            None, Qt.WindowType.FramelessWindowHint if floats else Qt.WindowType.Window
        )
        self.setWindowTitle("spellhelper panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setStyleSheet(_STYLE)
        self._controls: Sequence[Control] = ()
        self._grip: QPoint | None = None
        self._has_moved = False
        self._made: list[QPushButton] = []
        """The switch's buttons, then the others."""
        self._switch, self._buttons = QHBoxLayout(), QGridLayout()
        self._rules, self._more = self._menu_button(Kind.RULES), self._menu_button(Kind.MENU)
        self._more.setText("More ▾")
        self._labels = {
            name: _label(name)
            for name in ("score", "word", "flags", "cautions", "remarks", "message")
        }
        self._picture, self._pixmap = QLabel(alignment=Qt.AlignmentFlag.AlignCenter), QPixmap()
        self._picture.setMinimumSize(200, 280)
        whole = self._lay_out()
        if floats:
            self._picture.hide()
            whole.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
            float_above(self)
        else:  # A tiling desktop would float a window of fixed size over the game.
            self.resize(720, 580)

    def _lay_out(self) -> QLayout:
        menus, side = QHBoxLayout(), QWidget()
        menus.addWidget(self._rules, 1)
        menus.addWidget(self._more)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        score, word, *others = self._labels.values()
        for row in self._switch, menus:
            column.addLayout(row)
        for label in score, word:
            column.addWidget(label)
        column.addLayout(self._buttons)
        for label in others:
            column.addWidget(label)
        column.addStretch()
        side.setFixedWidth(WIDTH)
        whole = QHBoxLayout(self)
        whole.addWidget(self._picture, 1)
        whole.addWidget(side)
        return whole

    def draw(self, game: GameView | None, status: str, controls: Sequence[Control]) -> None:
        """`game` is None while no board is in view."""
        self._set_controls(controls)
        rules = [control.label for control in self._of(Kind.RULES) if control.is_chosen]
        self._rules.setText(f"{', '.join(rules) or 'Mode'} ▾")
        self._rules.setToolTip(game.rules_note if game else "")
        self._rules.setEnabled(game is not None)
        if not game:
            self._write(score=status, word="", flags="", cautions="", remarks="")
            return
        hint, misread = game.hint, [*game.reading.warnings, game.advice.doubts_line]
        self._write(
            score=game.score_line,
            word=f"{hint.label}\N{NBSP} {hint.points}" if hint else game.status,
            flags=", ".join(hint.notes if hint else ()).capitalize(),
            cautions="\n".join(filter(None, [*cautions(game), *misread])),
            remarks="\n".join(remarks(game)).replace(f"{hint.label}: " if hint else "", ""),
        )

    def say(self, message: str) -> None:
        self._write(message=message)

    def show_picture(self, pixmap: QPixmap) -> None:
        self._pixmap, ratio = pixmap, self.devicePixelRatio()
        fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        if not pixmap.isNull():
            pixmap = pixmap.scaled(self._picture.size() * ratio, fit, smooth)
            pixmap.setDevicePixelRatio(ratio)
        self._picture.setPixmap(pixmap)

    def resizeEvent(self, _event: QResizeEvent) -> None:  # noqa: N802
        self.show_picture(self._pixmap)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        self._grip = event.globalPosition().toPoint() - self.pos()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self._grip is not None:
            self.move(event.globalPosition().toPoint() - self._grip)
            self._has_moved = True

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:  # noqa: N802
        if self._has_moved:
            self.dropped.emit()
        self._grip, self._has_moved = None, False

    def closeEvent(self, _event: QCloseEvent) -> None:  # noqa: N802
        self.closed.emit()

    def _write(self, **texts: str) -> None:
        for name, text in texts.items():
            lines = (f'<p style="margin: 3px 0">{escape(line)}</p>' for line in text.splitlines())
            self._labels[name].setText("".join(lines))
            self._labels[name].setVisible(bool(text))

    def _set_controls(self, controls: Sequence[Control]) -> None:
        old, self._controls = self._controls, controls
        if [(c.label, c.kind) for c in old] != [(c.label, c.kind) for c in controls]:
            self._make_buttons()
        for button, control in zip(self._made, self._of(Kind.SWITCH), strict=False):
            button.setChecked(control.is_chosen)

    def _make_buttons(self) -> None:
        for button in self._made:
            button.setParent(None)
        self._made = [self._button(control) for control in self._of(Kind.SWITCH)]
        for button in self._made:
            button.setCheckable(True)
            button.setAutoExclusive(True)
            self._switch.addWidget(button)
        place = 0
        for control in self._of(Kind.BUTTON):
            span = 1 if len(control.label) <= _LONGEST_HALF_LABEL else 2
            place += place % span
            self._made.append(self._button(control))
            self._buttons.addWidget(self._made[-1], place // 2, place % 2, 1, span)
            place += span

    def _button(self, control: Control) -> QPushButton:
        button = QPushButton(control.label.replace("&", "&&"))
        button.clicked.connect(partial(self._choose, control.label))
        return button

    def _menu_button(self, kind: Kind) -> QPushButton:
        button = QPushButton()
        button.setMenu(menu := QMenu(button))
        menu.aboutToShow.connect(partial(self._fill, menu, kind))
        return button

    def _fill(self, menu: QMenu, kind: Kind) -> None:
        menu.clear()
        if kind is Kind.MENU and self._rules.isEnabled():
            menu.addAction("Correct a tile", self.correction_wanted.emit)
        for control in self._of(kind):
            action = menu.addAction(control.label, partial(self.chosen.emit, control))
            action.setCheckable(kind is Kind.RULES)
            action.setChecked(control.is_chosen)

    def _choose(self, label: str, _checked: bool = False) -> None:
        """A button outlives its control, which belongs to one view."""
        self.chosen.emit(next(control for control in self._controls if control.label == label))

    def _of(self, kind: Kind) -> list[Control]:
        return [control for control in self._controls if control.kind is kind]


def _label(name: str) -> QLabel:
    label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
    label.setObjectName(name)
    label.setFixedWidth(WIDTH)
    label.hide()
    return label


def ask_for_correction(reading: Reading, beside: QWidget) -> str:
    """Show the board as it was read. Gives a correction such as `3,0=Q`, or nothing.

    The panel never takes the keyboard, so a dialog does.
    """
    board, dialog = reading.board, QDialog(None, Qt.WindowType.WindowStaysOnTopHint)
    dialog.setWindowTitle("Correct a tile")
    table = QTableWidget(board.height, board.width)
    for header in table.horizontalHeader(), table.verticalHeader():
        header.hide()
        header.setDefaultSectionSize(_PITCH)
    table.setFixedSize(board.width * _PITCH + 4, board.height * _PITCH + 4)
    for row, tiles in enumerate(board.tiles):
        for column, tile in enumerate(tiles):
            table.setItem(row, column, item := QTableWidgetItem(str(tile or EMPTY)))
            if (row, column) in reading.doubts:
                item.setBackground(QColor(*DOUBT))
                item.setForeground(QColor("black"))
    table.setCurrentCell(*min(reading.doubts, default=(0, 0)))
    table.itemChanged.connect(dialog.accept)
    layout = QVBoxLayout(dialog)
    layout.addWidget(QLabel(_HELP))
    layout.addWidget(table)
    dialog.move(beside.pos())
    if not dialog.exec():
        return ""
    item = table.currentItem()
    return f"{item.row()},{item.column()}={item.text().strip()}"
