"""The options that say on which proteins a profile is judged or fitted."""

from pathlib import Path
from typing import Annotated

from typer import Option


def _share(text: str) -> float:
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


Truth = Annotated[
    Path | None,
    Option(metavar="FILE", help="The known annotations of stored seeds, such as a table or a GAF."),
]
Hide = Annotated[
    float | None,
    Option(
        metavar="SHARE",
        parser=_share,
        help="Or hide this share of the loaded proteins: 0.05 or 5%.",
    ),
]
MaxIdentity = Annotated[
    float | None,
    Option(metavar="PERCENT", help="Leave out the homologs with this identity or more."),
]
Experimental = Annotated[
    bool, Option("--experimental", help="Count only experimental annotations as known.")
]
Without = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Leave out the claims of a dataset, source or evidence code."),
]
Profile = Annotated[
    str | None,
    Option(
        "--profile", metavar="P", help="default, paper or a file, in place of the one in force."
    ),
]
