"""The commands and their options. Each names the function in `commands` that runs it."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

import toego


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="toego", description="An offline Korean proofreader and morphological analyser.")
    parser.add_argument("--version", action="version", version=f"toego {toego.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for add in _add_check, _add_fix, _add_filters, _add_rules, _add_servers, _add_corpus, _add_training:
        add(commands)
    return parser


def _command(commands: Any, name: str, run: str, summary: str, extra: str = "") -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run, extra=extra, config=None, enable=[], disable=[], profile=None)
    return parser


def _add_settings(parser: ArgumentParser, *, rules: bool = True) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="use this settings file, not the nearest")
    if rules:
        names: dict[str, Any] = {"type": _names, "action": "extend", "metavar": "RULES"}
        parser.add_argument("--enable", **names, help="rules or kinds to switch on, separated by commas")
        parser.add_argument("--disable", **names, help="rules or kinds to switch off")
        parser.add_argument("--profile", choices=["default", "chat"], help="chat normalises harder")


def _add_paths(parser: ArgumentParser, default: str | None) -> None:
    """Without a default, a path is required."""
    parser.add_argument(
        "paths",
        nargs="*" if default else "+",
        default=[default],
        metavar="PATH",
        help="files or folders; - is standard input" + (f" (default: {default})" if default else ""),
    )
    parser.add_argument("--stdin-filename", metavar="NAME", help="gives standard input a format and settings")


def _add_check(commands: Any) -> None:
    check = _command(commands, "check", "check:check", "report errors; exit 0 clean, 1 findings, 2 could not run")
    _add_paths(check, ".")
    check.add_argument("--format", choices=["text", "concise", "json", "github", "sarif"], default="text")
    check.add_argument("--baseline", type=Path, metavar="FILE", help="leave out the findings recorded in this file")
    check.add_argument("--update-baseline", action="store_true", help="record today's findings in the baseline")
    _add_settings(check)


def _add_fix(commands: Any) -> None:
    fix = _command(commands, "fix", "fix:fix", "apply the safe findings, and report the rest")
    _add_paths(fix, None)
    fix.add_argument("--unsafe", action="store_true", help="apply every finding")
    where = fix.add_mutually_exclusive_group()
    where.add_argument("--diff", action="store_true", help="show the changes and write nothing")
    where.add_argument("-o", "--output", metavar="PATH", help="write the one file here; - is standard output")
    fix.add_argument("--markup", choices=["comments", "track"], help="DOCX: every finding as a comment or a change")
    _add_settings(fix)


def _add_filters(commands: Any) -> None:
    correct = _command(commands, "correct", "filters:correct", "print the text with every finding applied")
    space = _command(commands, "space", "filters:space", "print the text with its spaces mended, never a letter")
    space.add_argument("--reset", action="store_true", help="ignore the spaces given")
    analyze = _command(commands, "analyze", "filters:analyze", "print the morphemes of each line")
    analyze.add_argument("--format", choices=["table", "jsonl", "sejong"], default="table")
    for parser in correct, space, analyze:
        _add_paths(parser, "-")
        _add_settings(parser, rules=parser is not analyze)


def _add_rules(commands: Any) -> None:
    rules = commands.add_parser("rules", help="list, explain and learn rules")
    actions = rules.add_subparsers(metavar="ACTION", required=True)
    listing = _command(actions, "list", "rules:list_all", "list the rules")
    listing.add_argument("--format", choices=["text", "json", "markdown"], default="text")
    listing.add_argument("--kind", help="only the rules of this kind, such as spacing or style")

    explain = _command(actions, "explain", "rules:explain", "show a rule with its reason and examples")
    explain.add_argument("name", metavar="RULE", help="a rule's name, or a word of a confusion rule")
    explain.add_argument("--svg", metavar="FILE", help="draw a confusion rule's cut through the wordnet")
    explain.add_argument("--rules", type=Path, action="append", default=[], metavar="FILE", help="a learnt rule file")

    learn = _command(actions, "learn", "rules:learn", "learn to tell confusable words apart from your own text")
    learn.add_argument("words", nargs="+", metavar="WORD", help="two or more, in dictionary form")
    learn.add_argument("--corpus", dest="paths", nargs="+", required=True, metavar="PATH", help="correct text")
    learn.add_argument("-o", "--output", metavar="FILE", help="write the rule file here, not to standard output")
    learn.set_defaults(stdin_filename=None)
    for parser in explain, learn:
        parser.add_argument("--wordnet", type=Path, metavar="FILE", help="your own wordnet table")
        _add_settings(parser, rules=False)


def _add_servers(commands: Any) -> None:
    serve = _command(commands, "serve", "servers:serve", "serve the web page and the HTTP API", "web")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=_port, default=8081, metavar="N", help="default: %(default)s")
    serve.add_argument(
        "--allow-origin", action="append", default=[], metavar="ORIGIN", help="let this origin's pages call the API"
    )
    serve.add_argument("-j", "--jobs", type=_positive, metavar="N", help="processes (default: one a core, up to 4)")
    _add_settings(serve)
    lsp = _command(commands, "lsp", "servers:lsp", "run the language server on standard input and output", "lsp")
    lsp.add_argument("--stdio", action="store_true", help="changes nothing; some editors pass it")
    _add_settings(lsp)


def _add_corpus(commands: Any) -> None:
    corpus = _command(commands, "corpus", "corpus:corpus", "process a corpus on all cores, resumably", "corpus")
    corpus.add_argument("source", type=Path, metavar="IN", help="text, .jsonl (also .gz, .bz2, .xz) or .parquet")
    corpus.add_argument("target", type=Path, metavar="OUT")
    corpus.add_argument("--task", choices=["correct", "fix", "space", "analyze"], default="correct")
    corpus.add_argument("--reset", action="store_true", help="with --task space: ignore the spaces given")
    corpus.add_argument("--field", metavar="NAME", help="the field or column that holds the text (default: text)")
    corpus.add_argument("--output-field", metavar="NAME", help="default: the same field, or tokens for analyze")
    where = corpus.add_mutually_exclusive_group()
    where.add_argument("-j", "--jobs", type=_positive, metavar="N", help="processes (default: one a core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    corpus.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    _add_settings(corpus)


def _add_training(commands: Any) -> None:
    train = _command(commands, "train", "training:train", "rebuild the model", "train")
    train.add_argument("parts", nargs="*", metavar="PART", help="default: every part")
    train.add_argument("--model", type=Path, metavar="DIR", help="where to write (default: the model in use)")
    evaluate = _command(commands, "eval", "training:evaluate", "measure the model and compare methods", "train")
    evaluate.add_argument("topics", nargs="*", metavar="TOPIC", help="default: every topic")
    for parser in train, evaluate:
        parser.add_argument("--data", type=Path, required=True, metavar="DIR", help="the training data")
        parser.add_argument("--cache", type=Path, metavar="DIR", help="for finished stages (default: ~/.cache/toego)")


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
