"""`honk check`: verdicts on character files and packs."""

from argparse import Namespace

from honk.cli.books import RulebookProvider, validate_level
from honk.cli.terminal import print_json, print_lines
from honk.errors import InputError
from honk.formats.disk import read_document_file
from honk.formats.report import Report, build_character_report, build_pack_report
from honk.model.pack import Pack
from honk.rulebook.embedded_packs import list_foreign_packs
from honk.rules.career import evaluate_character

_EXIT_STATUSES = {"legal": 0, "incomplete": 1, "illegal": 1, "unreadable": 2}


def run_command(options: Namespace) -> int:
    """Print a report for each file, and return the exit status of the worst verdict."""
    provider, level = RulebookProvider(options.pack), validate_level(options.level)
    print_report = print_json if options.json else _print_text_report
    exit_status = 0
    for path in options.files:
        report = {"file": path} | _check_file(path, provider, level)
        print_report(report)
        exit_status = max(exit_status, _EXIT_STATUSES[report["verdict"]])
    return exit_status


def _check_file(path: str, provider: RulebookProvider, level: int | None) -> Report:
    try:
        document = read_document_file(path)
        if isinstance(document, Pack):
            return build_pack_report(document, provider.get_full_book(document))
        book = provider.get_character_book(document)
    except InputError as error:
        return {"verdict": "unreadable", "error": str(error), "problems": []}
    report = build_character_report(evaluate_character(document, book), level or document.current_level)
    return report | {"ignored_packs": [pack.name for pack in list_foreign_packs(document.packs, book)]}


def _print_text_report(report: Report) -> None:
    if "error" in report:
        print_lines(*(f"{report['file']}: unreadable: {line}" for line in report["error"].splitlines()))
        return
    points = report.get("points")
    figures = f" at level {report['level']}, {points['spent']} of {points['earned']} points spent" if points else ""
    print_lines(f"{report['file']}: {report['verdict']}{figures}")
    for heading, field in (("level", "problems"), ("planned for level", "planned")):
        for problem in report.get(field, ()):
            prefix = f"{heading} {problem['level']}: " if problem["level"] else ""
            print_lines(f"  {prefix}{problem['message']} [{problem['code']}, {problem['rule']}]")
    for heading, field in (("packs in force", "packs"), ("carried packs that were not used", "ignored_packs")):
        if report.get(field):
            print_lines(f"  {heading}: {', '.join(report[field])}")
