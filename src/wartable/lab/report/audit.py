"""What the report of an audit shows: each flaw with its evidence, its fix and a game to watch."""

from collections.abc import Iterator

from wartable.lab.auditing.findings import Finding
from wartable.lab.auditing.study import Audit
from wartable.lab.report import plots
from wartable.lab.report.blocks import Bar, Bars, Note, Section
from wartable.lab.report.boards import record_address, replay
from wartable.lab.running.batch import name_of
from wartable.lab.statistics.formatting import figures
from wartable.lab.statistics.results import Results
from wartable.lab.studies.wording import name_changes


def audit_sections(audit: Audit, boards: bool) -> Iterator[Section]:
    for number, finding in enumerate(audit.flaws, 1):
        evidence = finding.verdict.evidence
        results = Results.of(evidence.batch, evidence.totals.tallies[0])
        games = [replay(results, "A game to watch", finding.sample)] if boards else []
        yield Section(
            f"{number}. {finding.title}",
            [_bars(finding), _fix(finding), *games],
            f"{finding.evidence} {finding.second_opinion}",
        )
    yield Section(
        "Where the tests disagree", [Note("Not a finding", text) for text in audit.disagreements]
    )
    yield Section(
        "All that was looked for",
        audit.tables(),
        "A flaw is found only if the games put it well beyond its limit. "
        "Unclear means that they neither show it nor rule it out.",
    )


def _fix(finding: Finding) -> Note:
    if not finding.search:
        return Note("The fix", "The options are not yet searched.")
    if not (record := finding.fix_record):
        return Note("No fix among the options", finding.remedy)
    name = f"{finding.setup.variant.entry.name}-{finding.kind}-fix.toml"
    return Note("The fix", finding.remedy, record_address(record), name)


def _bars(finding: Finding) -> Bars:
    """Each player's figure under the rules as they stand, and under the fix."""
    setup, shown = finding.setup, finding.verdict.evidence
    verdicts = [("As it stands", finding.verdict, plots.BAD)]
    if finding.variant and finding.mended:
        verdicts.append((name_changes(setup.variant, finding.variant), finding.mended, plots.PLAIN))
    rows = [
        (f"{rules}, {name_of(bot)}", each.estimate, colour)
        for rules, verdict, colour in verdicts
        for bot, each in zip(setup.bots, (verdict.first, verdict.stronger), strict=True)
        if each
    ]
    top = 1.0 if shown.measure.is_rate else max(estimate.high for _, estimate, _ in rows)
    bars = [
        Bar(
            label,
            plots.bar(estimate, plots.Scale(0, top), colour, shown.limit),
            *figures(shown.measure, estimate),
        )
        for label, estimate, colour in rows
    ]
    side = "above" if shown.limit > shown.goal else "below"
    return Bars(shown.measure.label, bars, f"A figure well {side} the dashed line is a flaw.")
