"""Where text is, in the terms that the page draws in."""

from suchlike.common import Place
from suchlike.read.document import Document
from suchlike.read.region import words_within


class Places:
    """On a PDF, a box. On a web page, the node at which its line starts, the text before it there, and its own."""

    def __init__(self, document: Document) -> None:
        self._pages, self._nodes = document.pages, document.word_nodes()

    def __call__(self, box: Place) -> Place | tuple[int, str, str]:
        if not self._nodes:
            return box
        page, nodes = self._pages[box[0] - 1], self._nodes[box[0] - 1]
        words = words_within(page, box[1:]).nonzero()[0].tolist()
        first = int(page.baselines.searchsorted(page.baselines[words[0]]))
        return int(nodes[first]), "".join(page.texts[first : words[0]]), "".join(page.texts[words[0] : words[-1] + 1])
