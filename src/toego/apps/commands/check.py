"""`toego check`."""

import sys
from argparse import Namespace

from toego.apps.commands.inputs import Inputs
from toego.apps.commands.reports import REPORTS
from toego.apps.terminal import CLEAN, FOUND, count
from toego.errors import ToegoError
from toego.proofreading.settings import Settings


def check(args: Namespace) -> int:
    inputs, report, baseline = Inputs(args), REPORTS[args.format](), None
    if args.baseline:
        from toego.apps.commands.baseline import Baseline

        baseline = Baseline(args.baseline, may_be_new=args.update_baseline)
    elif args.update_baseline:
        raise ToegoError("--update-baseline needs --baseline FILE")
    found = safe = old = 0

    def check_file(path: str, settings: Settings) -> None:
        nonlocal found, safe, old
        document = inputs.read(path)
        findings = new = document.check(inputs.checker(settings))
        if baseline:
            if args.update_baseline:
                baseline.record(document, findings)
            new = baseline.new_findings(document, findings)
        found, old = found + len(new), old + len(findings) - len(new)
        safe += sum(finding.safe for finding in new) if document.fixable else 0
        report.add(document, new)

    inputs.each(check_file)
    if baseline and args.update_baseline:
        baseline.save()
    report.finish()
    if not inputs.done and not inputs.failures:
        print("toego: no file to check; each is excluded, ignored or of an unknown format", file=sys.stderr)
    elif inputs.done and report.for_people:
        summary = f"{count(found, 'finding') if found else 'No findings'} in {count(inputs.done, 'file')}"
        summary += f", besides {old:,} in the baseline" if old else ""
        print(summary + (f"; `toego fix` applies the {safe:,} marked [*]." if safe else "."))
    return inputs.status(FOUND if found else CLEAN)
