"""Results as Markdown tables, and the plot of accuracy against noise."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.accuracy import OUTCOMES, RIGHT, Row
from benchmarks.engines import BASELINE
from benchmarks.speech import NOISE_LEVELS, QUIET


def print_table(title: str, rows: Iterable[Row]) -> None:
    lines = list(rows)
    if lines:
        cells = [list(lines[0]), ["---"] * len(lines[0]), *(line.values() for line in lines)]
        table = "\n".join(f"| {' | '.join(map(str, line))} |" for line in cells)
        print(f"\n### {title}\n\n{table}", flush=True)


def tally(
    rows: Iterable[Row], *keys: str, extra: Callable[[list[Row]], Row] = lambda _: {}
) -> Iterator[Row]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    for labels, group in groups.items():
        counts = Counter(row["outcome"] for row in group)
        yield {
            **dict(zip(keys, labels, strict=True)),
            "tries": len(group),
            **{outcome: counts[outcome] for outcome in OUTCOMES},
            "% right": f"{100 * counts[RIGHT] / len(group):.1f}",
            **extra(group),
        }


def print_accuracy(rows: Sequence[Row]) -> None:
    def part(name: str, **labels: object) -> list[Row]:
        return [row for row in rows if row["part"] == name and labels.items() <= row.items()]

    for band, narrow in (("wideband", False), ("8 kHz", True)):
        phrases, modules = part("phrases", narrowband=narrow), part("modules", narrowband=narrow)
        print_table(f"Phrases, {band}", tally(phrases, "engine", "condition", extra=_cpu))
        print_table(f"Modules, {band}", tally(modules, "engine", "condition", extra=_pace))
    wideband = part("phrases", narrowband=False)
    print_table("Phrases by kind, wideband, all conditions", tally(wideband, "engine", "kind"))
    tried = {(row["condition"], row["trial"]) for row in wideband if row["engine"] == BASELINE}
    shared = (row for row in wideband if (row["condition"], row["trial"]) in tried)
    print_table(
        "Phrases that the baseline heard too", tally(shared, "condition", "engine", extra=_cpu)
    )
    by_value = (row | {"value": word} for row in wideband for word in set(row["text"].split()))
    ordered = sorted(by_value, key=lambda row: (row["engine"], row["value"]))
    print_table("Phrases by a value in them, wideband", tally(ordered, "engine", "value"))
    speakers = (row | {"speaker": _family(row["speaker"])} for row in part("phrases"))
    print_table("Phrases by speaker, all conditions", tally(speakers, "engine", "speaker"))
    print_table("Whole recordings", tally(part("real"), "kind", "condition", "engine"))
    print_table("Synthetic modules", tally(part("synthetic"), "kind", "engine", extra=_pace))
    print_table("Real sentences", _words_wrong(part("sentences")))
    print_table("Other sounds", tally(part("talk"), "engine", "kind"))


def _words_wrong(rows: list[Row]) -> Iterator[Row]:
    def share(group: list[Row]) -> Row:
        errors, words = (sum(row[key] for row in group) for key in ("errors", "words"))
        return {"% of words wrong": f"{100 * errors / words:.1f}"}

    for line in tally(rows, "engine", "condition", extra=share):
        yield {key: line[key] for key in ("engine", "condition", "tries", "% of words wrong")}


def _family(speaker: str) -> str:
    """The crowds whose members said a few words each count as one speaker."""
    source = speaker.partition("-")[0]
    return source if source in ("gsc", "an4") else speaker


def _cpu(rows: list[Row]) -> Row:
    seconds = sum(row["seconds"] for row in rows)
    return {"CPU s per s of speech": f"{sum(row['cpu'] for row in rows) / seconds:.3f}"}


def _pace(rows: list[Row]) -> Row:
    solved = [row["seconds"] for row in rows if row["solved"]]
    return {"solved in the end": len(solved), "median s": f"{median(solved or [0]):.1f}"}


def plot(rows: Sequence[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    conditions = (QUIET, *NOISE_LEVELS)
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes, lines = figure.subplots(), defaultdict(list)
    phrases = (row for row in rows if row["part"] == "phrases" and row["condition"] in conditions)
    for line in tally(phrases, "engine", "narrowband", "condition"):
        lines[line["engine"], line["narrowband"]].append(
            (line["condition"], float(line["% right"]))
        )
    engines = list(dict.fromkeys(engine for engine, _ in lines))
    for (engine, narrow), points in lines.items():
        label = f"{engine}, {'8 kHz' if narrow else 'wideband'}"
        style = f"C{engines.index(engine)}o{'--' if narrow else '-'}"
        axes.plot(*zip(*points, strict=True), style, label=label)
    axes.set(xlabel="Speech over background", ylabel="Phrases right (%)", ylim=(0, 102))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center", ncols=2)
    figure.savefig(path, dpi=110)
