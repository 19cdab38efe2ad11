"""A batch's totals, as text, JSON or CSV."""

from elevens.analysis.batch_job import TOTALS, BatchJob
from elevens.formats.writing.rows import Same, csv_header, csv_rows, json_rows
from elevens.running.checkpoint import Checkpoint
from elevens_cli.views.picture import rules_lines

_LABELS = {"blind_won": "won blind"}


def totals_text(job: BatchJob, totals: Checkpoint, form: str | None) -> str:
    """The totals in a format, or for people if it is None."""
    names = [*TOTALS, *["blind_won"] * job.blind]
    if job.grade:
        from elevens.analysis.grades import GRADES

        names += GRADES
    counts = {name: totals[name] for name in (*names, *["duplicates"] * job.duplicates)}
    if form is None:
        return "\n".join([*rules_lines(job.rules), *_lines(counts), ""])
    cells = {name: Same(value) for name, value in {**job.rules.identity(), **counts}.items()}
    data = csv_header(cells) + csv_rows(cells, 1) if form == "csv" else json_rows(cells, 1)
    return data.decode()


def _lines(counts: dict[str, int]) -> list[str]:
    """Shares are of the deals that could be read."""
    read = counts["deals"] - counts["invalid"]
    width = len(f"{counts['deals']:,}")
    lines = []
    for name, count in counts.items():
        has_share = count and name not in ("deals", "invalid")
        share = f"  {count / read:8.3%}" if has_share else ""
        lines.append(f"{_LABELS.get(name, name):<10}  {count:>{width},}{share}")
    return lines
