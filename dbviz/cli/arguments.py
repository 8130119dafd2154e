"""The command line's grammar."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from typing import NoReturn

from dbviz.export.site import NPM_COMMAND
from dbviz.limits import LARGEST_SEED, MAX_K
from dbviz.scene.methods import K_METHODS

_COMMANDS = """commands:
  dbviz score FILE (--labels COLUMN | --k K)   score one partition
  dbviz sweep FILE                             score a range of k
  dbviz publish DIR                            write a site that needs no Python
  dbviz worksheets DIR --students N            write a different sheet for each student
Each has its own --help."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return convert


def _reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("if the file is ambiguous")
    group.add_argument("--sheet", help="the workbook's sheet")
    group.add_argument("--decimal", choices=".,", metavar="MARK", help="the decimal mark: . or ,")
    group.add_argument("--header", action=BooleanOptionalAction, help="whether the table starts with column names")


def _app() -> ArgumentParser:
    parser = _Parser(
        "dbviz",
        description="Open the Davies-Bouldin explorer.",
        epilog=_COMMANDS,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table to open: text, ARFF, xlsx, xls or ods")
    parser.add_argument(
        "--host",
        nargs="?",
        const="0.0.0.0",
        metavar="H",
        help="listen on H (default 127.0.0.1); with no H, on the whole network",
    )
    parser.add_argument("--port", type=_whole(1, 65535), metavar="N", help="default 8501")
    parser.add_argument("--content", metavar="DIR", help="a folder of your own presets and lessons")
    parser.set_defaults(command=None, features=None, labels=None)
    _reading(parser)
    return parser


def _command(name: str) -> ArgumentParser:
    purpose = "Score one partition of a table." if name == "score" else "Cluster a table for each k, and score each."
    parser = _Parser(f"dbviz {name}", description=f"{purpose} Give a column by name, or by position from 1.")
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, text, ARFF, xlsx, xls or ods")
    if name == "score":
        partition = parser.add_mutually_exclusive_group(required=True)
        partition.add_argument("--labels", metavar="COLUMN", help="the column of cluster labels; -1 is noise")
        partition.add_argument("--k", type=_whole(2, MAX_K), help="cluster into K groups")
        parser.add_argument("--keep-noise", action="store_true", help="score the label -1 as a cluster")
    else:
        parser.add_argument("--k-min", type=_whole(2, MAX_K), default=2, metavar="K", help="default 2")
        parser.add_argument("--k-max", type=_whole(2, MAX_K), default=10, metavar="K", help="default 10")
    parser.add_argument("--method", choices=K_METHODS, default="kmeans", help="default kmeans, with 10 starts")
    parser.add_argument("--seed", type=_whole(0, LARGEST_SEED), default=0, help="for k-means; default 0")
    parser.add_argument("--features", metavar="A,B", help="default: numeric columns but IDs, constants and labels")
    parser.add_argument("--standardize", action="store_true", help="scale each feature to mean 0 and deviation 1")
    parser.add_argument("--p", type=float, default=2, help="Minkowski order of the separation; default 2")
    parser.add_argument("--q", type=float, default=1, help="power mean of the scatter; default 1")
    parser.add_argument("--json", action="store_true", help="print strict JSON")
    parser.set_defaults(command=name, labels=None)
    _reading(parser)
    return parser


def _publish() -> ArgumentParser:
    parser = _Parser(
        "dbviz publish",
        description="Write Explore, the Playground and Learn as a site that works from any file host.",
        epilog=f"Python for the browser is fetched once, from Pyodide's own distribution.\n"
        f"Where that cannot be reached, give --runtime the file that this writes:\n  {NPM_COMMAND}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("folder", metavar="DIR", help="where to write it; other files there are left alone")
    parser.add_argument("--content", metavar="DIR", help="a folder of your own presets and lessons")
    parser.add_argument("--runtime", metavar="PATH", help="a tarball of Pyodide, in place of the download")
    parser.set_defaults(command="publish")
    return parser


def _worksheets() -> ArgumentParser:
    parser = _Parser("dbviz worksheets", description="Write a different sheet for each student, and answers.csv.")
    parser.add_argument("folder", metavar="DIR", help="where to write them")
    parser.add_argument("--students", type=_whole(1, 5000), required=True, metavar="N")
    parser.set_defaults(command="worksheets")
    return parser


def parse(argv: list[str]) -> Namespace:
    match argv:
        case ["publish", *rest]:
            return _publish().parse_args(rest)
        case ["worksheets", *rest]:
            return _worksheets().parse_args(rest)
        case ["score" | "sweep" as name, *rest]:
            return _command(name).parse_args(rest)
    return _app().parse_args(argv)
