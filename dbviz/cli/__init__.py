"""The ``dbviz`` command. Nothing heavy is imported until the arguments have been read."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from dbviz.cli.arguments import parse
from dbviz.errors import InputError

BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    options = parse(sys.argv[1:] if argv is None else list(argv))
    try:
        if options.command is None:
            _open_app(options)
        elif options.command == "publish":
            _publish(options)
        elif options.command == "worksheets":
            _worksheets(options)
        else:
            from dbviz.cli import commands

            commands.run(options)
    except InputError as error:
        print(f"dbviz: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as when piped into head
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def printable(text: str) -> str:
    """A label must not be able to steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _content(options: Namespace) -> Path | None:
    if options.content and not Path(options.content).is_dir():
        raise InputError(f"There is no folder {options.content}.")
    return Path(options.content).resolve() if options.content else None


def _publish(options: Namespace) -> None:
    from dbviz.export.site.build import publish

    publish(Path(options.folder), _content(options), Path(options.runtime) if options.runtime else None)
    print(f"The site is in {options.folder}. To try it, run this in that folder: python -m http.server -b 127.0.0.1")


def _worksheets(options: Namespace) -> None:
    from dbviz.export.class_set import ANSWERS, write_class_set

    write_class_set(Path(options.folder), options.students)
    print(f"The sheets are in {options.folder}. Keep {ANSWERS} to yourself: it is the only copy of the answers.")


def _open_app(options: Namespace) -> None:
    from dbviz.app import server
    from dbviz.app.settings import Settings

    content, opening = _content(options), None
    if options.file:
        from dbviz.cli.commands import read
        from dbviz.reader import select

        table = read(options).table
        opening = select(table, labels=table.default_label, title=Path(options.file).name)
    server.launch(Settings(content, opening), options.host, options.port)
