"""`wartable backup`"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The copy. An earlier backup there is replaced.")
    ],
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The table's folder; by default your data folder."),
    ] = None,
) -> None:
    """Copy the table's matches into one file, even while the table is running.

    To restore them, put the file in an empty folder as `table.sqlite3`, and give that folder to
    `wartable serve --data`.

    Example: `wartable backup matches.sqlite3`
    """
    from wartable.table.storage.backup import back_up
    from wartable.table.storage.database import data_folder

    count = back_up(data_folder(data), file)
    print(f"Saved {count:,} {'match' if count == 1 else 'matches'} in {file}.")
