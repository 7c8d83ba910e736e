"""`wartable serve`"""

from pathlib import Path
from typing import Annotated

import typer

from wartable.engine import WartableError


def command(
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The address to listen on; 127.0.0.1 by default."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="By default 8420, or the next that is free."
        ),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where matches are kept; by default your data folder."),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in the local network, and print the address.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address that a proxy serves the table at."),
    ] = None,
    passphrase: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            envvar="WARTABLE_PASSPHRASE",
            help="Ask for this before anyone starts a match or opens a record.",
        ),
    ] = None,
    expire_after: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Delete a match so long after its end, such as `90d`."),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Change a limit, such as `sockets=500`."),
    ] = None,
    push_service: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Allow notices to a push service besides the browsers'."),
    ] = None,
    push_contact: Annotated[
        str | None,
        typer.Option(metavar="EMAIL", help="Where push services can reach you; else --public-url."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Open the table: a server with the page to play at, and an HTTP API.

    The link to the host's page and the Lab holds a token that is new at each start. To choose it
    yourself, set WARTABLE_HOST_TOKEN, and open `/#host=TOKEN`.

    Examples: `wartable serve --lan`, `wartable serve --public-url https://games.example.org`
    """
    from wartable.table.api.origins import read_public_url
    from wartable.table.api.passphrase import Passphrase
    from wartable.table.expiry import read_duration
    from wartable.table.limits import Limits
    from wartable.table.push.settings import PushSettings
    from wartable.table.server import serve
    from wartable.table.storage.database import data_folder

    if lan and host:
        raise WartableError("give --lan or --host, not both: --lan listens on every address")
    serve(
        data_folder(data),
        "0.0.0.0" if lan else (host or "").strip("[] ").lower() or "127.0.0.1",
        port,
        read_public_url(public_url) if public_url else None,
        Limits.changed(limit or ()),
        PushSettings.read(push_service or (), push_contact, public_url),
        browser=not no_browser,
        passphrase=None if passphrase is None else Passphrase(passphrase),
        expire_after=None if expire_after is None else read_duration(expire_after),
    )
