"""The `earthworks` command."""

import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from earthworks.cli.listing import list_all
from earthworks.cli.output import replace_unencodable_output
from earthworks.cli.server import GameServer
from earthworks.cli.simulate import simulate
from earthworks.cli.worlds import convert, info, new
from earthworks.core.errors import UserError
from earthworks.site_builder.assemble import assemble_site
from earthworks.site_builder.publish import publish, publish_zip

DEFAULT_PORT = 8347
INTERRUPTED = 130


@click.group(
    commands=[list_all, new, convert, info, simulate],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="earthworks")
@click.pass_context
def earthworks(context: click.Context) -> None:
    """A terrain game and studio for the browser. With no command, it serves the game."""
    if context.invoked_subcommand is None:
        context.invoke(serve)


@earthworks.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port. The browser keeps saved worlds apart for each port.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the game in a browser.")
def serve(port: int, no_browser: bool) -> None:
    """Serve the game on this computer only."""
    with GameServer(port) as server:
        server.refresh()
        click.echo(f"Earthworks is at {server.url} (Ctrl+C stops it)")
        if not no_browser:
            # A browser in the terminal holds this call until it quits, and needs the server meanwhile.
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()


@earthworks.command()
@click.argument("target", metavar="DIR|NAME.zip", type=click.Path(path_type=Path))
def build(target: Path) -> None:
    """Write the game to DIR as a static site, or to NAME.zip for itch.io."""
    as_zip = target.suffix.lower() == ".zip" and not target.is_dir()
    if target.is_file() and not as_zip:
        raise UserError(f"{target} is a file. Name a folder, or a file that ends in .zip.")
    site = assemble_site()
    (publish_zip if as_zip else publish)(site, target)
    size = target.stat().st_size if as_zip else sum(map(len, site.values()))
    click.echo(f"Wrote {len(site)} files, {size / 1e6:.1f} MB, to {target}")


def main() -> None:
    """Run the command, and report a user's mistake in one line."""
    replace_unencodable_output()
    try:
        sys.exit(earthworks.main(prog_name="earthworks", standalone_mode=False))
    except click.ClickException as error:
        message, status = error.format_message(), error.exit_code
    except UserError as error:
        message, status = str(error), 1
    except OSError as error:
        message, status = f"{error.filename}: {error.strerror}" if error.filename else str(error), 1
    except click.Abort:
        message, status = "Stopped.", INTERRUPTED
    click.echo(f"earthworks: {' '.join(line.strip() for line in message.splitlines())}", err=True)
    sys.exit(status)
