"""The decoder for any thread and any length of text."""

import threading

from toego.correction.decoder import Decoder
from toego.morphology.analyzer import WINDOW, windows
from toego.storage.arrays import Arrays, load_part


class Corrector(threading.local):
    """Each thread that uses it gets a decoder of its own. `channel` replaces the shipped error channel."""

    def __init__(self, channel: Arrays | None = None) -> None:
        self.decoder = Decoder(load_part("gaps"), load_part("syllables"), channel or load_part("channel"), WINDOW)

    def restore_spaces(self, text: str) -> list[int]:
        """The offsets at which a text without spaces needs them."""
        return [start + at for start, end in windows(text) for at in self.decoder.restore_spaces(text[start:end])]
