"""The letters that the player has taught the reader, and forgetting one that was a slip."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PIL import Image, ImageOps
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from spellhelper.desktop.application import plain_label, to_qimage
from spellhelper.desktop.window.banner import Banner
from spellhelper.desktop.window.jobs import Jobs
from spellhelper.vision.corrections import (
    GlyphCorrection,
    forget_corrections,
    stored_corrections,
)

_GLYPH_SIDE = 44


class GlyphDialog(QDialog):
    def __init__(self, parent: QWidget, glyphs: Sequence[GlyphCorrection]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Letter corrections")
        self.list = QListWidget()
        self.list.setIconSize(QSize(_GLYPH_SIDE, _GLYPH_SIDE))
        self.list.setAccessibleName("Corrections")
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        for glyph in reversed(glyphs):
            shape = ImageOps.invert(Image.fromarray(glyph.picture)).resize((_GLYPH_SIDE,) * 2)
            text = f"Looks like {glyph.seen}, and is read as {glyph.letter}"
            item = QListWidgetItem(QPixmap.fromImage(to_qimage(shape)), text, self.list)
            item.setData(Qt.ItemDataRole.UserRole, glyph.id)
        self.list.setCurrentRow(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton("&Forget the selected", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label("A letter that you correct is read your way from then on."))
        layout.addWidget(self.list)
        layout.addWidget(buttons)
        self.resize(420, 360)

    @property
    def selected(self) -> list[str]:
        return [item.data(Qt.ItemDataRole.UserRole) for item in self.list.selectedItems()]


def list_glyphs(jobs: Jobs, banner: Banner, read_again: Callable[[], object] | None) -> None:
    """`read_again` is offered once something is forgotten."""

    def ask(glyphs: list[GlyphCorrection]) -> None:
        if not glyphs:
            banner.tell("No letter has been corrected.")
            return
        dialog = GlyphDialog(banner.window(), glyphs)
        if dialog.exec() and (ids := dialog.selected):
            jobs.queue(lambda: forget_corrections(ids), tell)

    def tell(forgotten: list[GlyphCorrection]) -> None:
        banner.tell(f"Forgotten: {', '.join(f'{one.seen} as {one.letter}' for one in forgotten)}.")
        if read_again:
            banner.offer("Read the picture again", read_again)

    jobs.queue(stored_corrections, ask)
