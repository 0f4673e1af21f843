"""Usage: notebook.py [CELL | OLD=>NEW]...

Runs the named cells of docs/colab.ipynb in the current folder, as Jupyter would. OLD=>NEW is a
learner's edit, to the cell that is named next.
"""

import json
import sys
from pathlib import Path

notebook = Path(__file__).resolve().parents[2] / "docs/colab.ipynb"
cells = {cell["id"]: "".join(cell["source"]) for cell in json.loads(notebook.read_text())["cells"]}
names: dict[str, object] = {}
edits: list[list[str]] = []
for word in sys.argv[1:]:
    if "=>" in word:
        edits.append(word.split("=>", 1))
        continue
    for old, new in edits:
        if old not in cells[word]:
            sys.exit(f"the cell {word} does not hold {old}")
        cells[word] = cells[word].replace(old, new, 1)
    edits.clear()
    exec(cells[word], names)
