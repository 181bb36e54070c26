"""Jinlin in Python, and the one way in for its own interface.

`__all__` is the public API. `__init__.pyi` lists further names, which serve `jinlin.tui` and may change.
Each is imported on first use, since the chat's first question must not wait for NumPy.
"""

import lazy_loader

__getattr__, _, _ = lazy_loader.attach_stub(__name__, __file__)
__all__ = ["Article", "InputError", "Result", "compare", "find_copies", "open_library", "open_table"]
