"""Quicker ways to make a link or a reference, for the readers that make millions.

A named tuple's own constructor is Python code, and takes twice as long.
"""

from collections.abc import Callable
from functools import partial

from credo.model import Attributes, Link, Ref

new_link: Callable[[tuple[str, Ref, Ref, Attributes]], Link] = partial(tuple.__new__, Link)
new_ref: Callable[[tuple[str, str]], Ref] = partial(tuple.__new__, Ref)
