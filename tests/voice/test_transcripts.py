"""Transcripts as people and their tools write them give what the clean text gives."""

import html
import json
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pysubs2
import pytest

from benchmarks.kills import script
from tests.talk import CIPHER, DIALOGUE, GRID, LETTERS, ROWS, SOLVED, TRITS
from voice.commands.replay import Options
from voice.commands.replay.run import Run
from voice.errors import Fault, InputError
from voice.storage.transcripts import parse_transcript

FILES = Path(__file__).parent.parent / "cases" / "files"
PLAIN = "# A café’s bomb\n" + "\n".join(CIPHER) + "\n# expect: BRIDLE\n"
# Rows that really repeat, or that begin with the line before, must outlive every cleaning.
REPEATS = (*SOLVED[:5], *[ROWS[2]] * 3, "one zero", ROWS[3], "repeat", "repeat", "1010", "1010")


def said(text):
    return [" ".join(each.text.split()) for each in parse_transcript(text, "game").utterances]


def clock(seconds, point=","):
    return f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}".replace(".", point)


def timed(cues):
    """Each cue, a text or a text and its seconds, begins where the last one ends."""
    start = 0
    for cue in cues:
        text, seconds = (cue, 1) if isinstance(cue, str) else cue
        yield start, (start := start + seconds), text


def srt(cues):
    blocks = (f"{clock(start)} --> {clock(end)}\n{text}\n\n" for start, end, text in timed(cues))
    return "".join(f"{number}\n{block}" for number, block in enumerate(blocks, 1))


def vtt(cues):
    return "WEBVTT\n\nSTYLE\n::cue { color: red }\n\n" + "".join(
        f"NOTE one two\nthree\n\ncue {int(start)}\n"
        f"{clock(start, '.')[3:]} --> {clock(end, '.')[3:]} align:start line:0\n{text}\n\n"
        for start, end, text in timed(cues)
    )


def sbv(cues):
    return "".join(
        f"{clock(start, '.')[1:]},{clock(end, '.')[1:]}\n{text}\n\n"
        for start, end, text in timed(cues)
    )


def ass(cues):
    file = pysubs2.SSAFile()
    for start, end, text in timed(cues):
        styled = re.sub(r"<(/?)([ui])>", lambda tag: f"{{\\{tag[2]}{int(not tag[1])}}}", text)
        styled = styled.replace("\n", r"\N")
        file.append(pysubs2.SSAEvent(round(1000 * start), round(1000 * end), styled))
    return file.to_string("ass")


CONTAINERS = {
    "srt": srt,
    "srt without blank lines": lambda cues: srt(cues).replace("\n\n", "\n"),
    "srt with doubled line ends": lambda cues: srt(cues).replace("\n", "\r\r\n"),
    "vtt": vtt,
    "sbv": sbv,
    "ass": ass,
}


def lit(lines, cumulative=False, gaps=False):
    for line in lines:
        words = line.split()
        for end in range(1, len(words) + 1):
            start = 0 if cumulative else end - 1
            yield " ".join([*words[:start], f"<u>{' '.join(words[start:end])}</u>", *words[end:]])
            yield from [line] * (gaps and end < len(words))


def growing(line):
    words = line.split()
    return [" ".join(words[:end]) for end in range(1, len(words) + 1)]


def youtube(lines):
    for before, line in zip((" ", *lines), lines, strict=False):
        first, *rest = line.split()
        yield f"{before}\n{first}" + "".join(f"<00:00:01.000><c> {word}</c>" for word in rest)
        yield f"{line}\n ", 0.01


def rolling(lines, height):
    return ["\n".join(lines[max(end - height, 0) : end]) for end in range(1, len(lines) + 1)]


STYLES = {
    "clean": list,
    "italic": lambda lines: [f"<i>{line}</i>" for line in lines],
    "wrapped": lambda lines: [line.replace(" ", "\n", 1) for line in lines],
    "dashes": lambda lines: [f"- {html.escape(line)}&nbsp;" for line in lines],
    "highlighted": lit,
    "highlighted with gaps": lambda lines: lit(lines, gaps=True),
    "karaoke": lambda lines: lit(lines, cumulative=True),
    "youtube": youtube,
    "two rolling lines": lambda lines: rolling(lines, 2),
    "three rolling lines": lambda lines: rolling(lines, 3),
    "rolling out": lambda lines: [*rolling(lines, 2), lines[-1]],
    "growing": lambda lines: [part for line in lines for part in growing(line)],
    "growing and rolling": lambda lines: [
        f"{before}\n{part}".strip()
        for before, line in zip(("", *lines), lines, strict=False)
        for part in growing(line)
    ],
    "sounds": lambda lines: [cue for line in lines for cue in (line, "[Music]", "♪ la one ♪")],
    "named once": lambda lines: [f"DEFUSER: {lines[0]}", *lines[1:]],
}


@pytest.mark.parametrize(("container", "style"), list(product(CONTAINERS, STYLES)))
def test_each_line_of_subtitles_counts_once(container, style):
    assert said(CONTAINERS[container](STYLES[style](REPEATS))) == list(REPEATS)


def test_two_rows_a_cue_are_not_taken_for_rolling_captions():
    cues = [*SOLVED[:5], f"{ROWS[0]}\n{ROWS[1]}", f"{ROWS[1]}\n{ROWS[2]}"]
    assert said(srt(cues))[5:] == [cue.replace("\n", " ") for cue in cues[5:]]


def test_timed_text_markup():
    cues = "".join(f'<p begin="{n}s" end="{n + 1}s">{line}</p>' for n, line in enumerate(SOLVED))
    text = f'<?xml version="1.0"?><tt xmlns="http://www.w3.org/ns/ttml"><body><div>{cues}</div></body></tt>'
    assert said(text) == list(SOLVED)


@pytest.mark.parametrize(
    "form",
    [
        *(
            "[00:00:{n:02}] {line}",
            "(0:{n:02}) {line}",
            "[00:{n:02}.20]{line}",
            "{line} [0:{n:02}]",
        ),
        *("00:00:{n:02} {line}", "0:{n:02} - {line}", "0:{n:02}\n{line}", "00:00:{n:02}\n\n{line}"),
        "[00:{n:02}.000 --> 00:{n:02}.900]  {line}",
        "00:00:{n:02},000 --> 00:00:{n:02},900 {line}",
        *(
            "[{n}.00s -> {n}.90s] {line}",
            "{n}.000000\t{n}.900000\t{line}",
            "{n}000\t{n}900\t{line}",
        ),
        *("[2025-03-01 21:04:{n:02}] <defuser> {line}", "3/1/25, 9:{n:02} PM - Sam: {line}"),
        *("Defuser: {line}", "SPEAKER_00: {line}", "[Speaker 1]: {line}", "**Zoë:** {line}"),
        *("Mike: {line}", "Bob: {line}", "Dr. Jo Smith (she/her): {line}", ">> {line}", "- {line}"),
        *(
            "Speaker 1  0:{n:02}\n{line}\n",
            "[Sam] 21:04:{n:02}\n{line}",
            "Sam (00:{n:02}):\n{line}",
        ),
        *("[BLANK_AUDIO] {line}", "{line} (clears throat)", "*sighs* {line}\n[two beeps]"),
        *("(long pause) {line}", "{line} (phone rings)", "(short laugh) {line} (clock ticking)"),
        "Sam [00:{n:02}]: {line}",
        "\x1b[38;5;71m{line}\x1b[0m",
        "00:00:{n:02} Defuser: [laughs] {line}",
    ],
)
def test_times_names_and_sounds_are_not_words(form):
    text = "\n".join(form.format(n=n, line=line) for n, line in enumerate(REPEATS))
    assert said(text) == list(REPEATS)


@pytest.mark.parametrize(
    "lines",
    [
        ["serial: KT4NE3", "batteries: 3", "row one: 1*01", "row two: 0*11"],
        ["*FRK *CAR", "[Serial, Parallel]", "[Empty]", "[DVI-D] [StereoRCA]", "* * 1 *"],
        ["1x[Empty] 2x[3] // *FRK // [Serial] // KT4NE3", "Hidden // 3B 2H // [Mystery] // KT4NE3"],
        [*LETTERS, "01:17:07", "16:19:16", "00:24:17", "page three", "19:24:15 21:01:15 09:02:14"],
        ["page two 01:17:07", "1\t17\t7", "three batteries (no, four)", "(1 0 1 1)"],
        ["morse", "- .... . .-..", "- . - .", "- -", "-", "red blue (no, white lol)"],
        ["simon: red", "display: blank", "stage two: 1 2 3 4 1", "white (blank)", "red (long)"],
        [*GRID, "Correction: row two zero star one zero"],
    ],
)
def test_values_that_look_like_annotations_stay(lines):
    assert said("\n".join(lines)) == [" ".join(line.split()) for line in lines]


@pytest.mark.parametrize(
    "name", ["rolling.vtt", "highlighted.srt", "music.srt", "speakers.txt", "timestamps.txt"]
)
def test_files_from_captioning_tools(replayed, name):
    assert replayed(FILES / name) == [TRITS]


def test_a_transcript_of_several_modules(replayed):
    answers = ["3", "hold", "release 5", "read middle right", "3.505", TRITS, "BRIDLE"]
    assert replayed(FILES / "whole-bomb.txt") == answers


@pytest.mark.parametrize("seed", range(8))
def test_no_cleaning_takes_anything_from_a_whole_bomb(seed):
    lines = [step.line for step in script(DIALOGUE, "normal", seed) if step.line]
    assert said("\n".join(lines)) == lines
    assert said("\n".join(f"[0:01:{n % 60:02}] Sam: {x}" for n, x in enumerate(lines))) == lines
    assert said(srt((line, 3) for line in lines)) == lines


def test_simons_flashes_are_not_taken_for_a_line_that_grows():
    lines = ["simon", *growing("red blue blue green")]
    assert said(srt((line, 5) for line in lines)) == lines


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("seconds", [1.2, 2, 4])
@pytest.mark.parametrize("lead", ["", "Simon: ", "it flashes "])
def test_simons_stages_stay_even_among_lines_that_grow(container, seconds, lead):
    stages = [lead + flashes for flashes in growing("red blue blue green")]
    live = [(part, 0.3) for line in SOLVED for part in growing(line)]
    cues = [*live, ("simon says", 3), *((stage, seconds) for stage in stages)]
    spoken = said(CONTAINERS[container](cues))
    assert spoken == [*SOLVED, "simon says", *stages]


def test_a_stage_of_simon_that_is_shown_word_by_word_counts_once():
    lines = ["no vowel simon", *growing("red blue blue green")]
    cues = [(part, 3 if part == line else 0.4) for line in lines for part in growing(line)]
    assert said(srt(cues)) == lines


def test_every_stage_of_simon_is_answered(replayed):
    answers = replayed(FILES / "simon-two-second-cues.srt")
    assert answers == ["blue", "blue yellow", "blue yellow green", "blue yellow green green"]


@pytest.mark.parametrize("container", CONTAINERS)
def test_a_hash_in_a_cue_is_no_comment(container):
    lines = ["serial # KT4NE3", "#hype three batteries", "stage #2 display #4", "#1 1*01"]
    assert said(CONTAINERS[container](lines)) == lines


@pytest.mark.parametrize(
    "cue",
    [
        "Wires: #1 red, #2 blue, #3 white, #4 blue.",
        "wires\n#1 red\n#2 blue\n#3 white\n#4 blue",
        "Wires. Wire #1 red, wire #2 blue, wire #3 white, wire #4 blue.",
        "wires #1 is red #2 is blue #3 is white #4 is blue",
    ],
)
def test_a_numbered_wire_is_a_place_and_not_a_count(replayed, tmp_path, cue):
    (tmp_path / "game.srt").write_text(srt(["KT4NE3", cue]), "utf-8")
    assert replayed(tmp_path / "game.srt") == ["2"]


def test_subtitles_still_take_comments_and_directives():
    cues = ["red # expect: cut", "# la one la #", "blue\n# silence", "star\n# expect: skip"]
    text = f"# rules: karnaugh o4\n# two ports\n{srt(cues)}# three wires\n# expect: 3\n"
    transcript = parse_transcript(text, "game")
    assert said(text) == ["red", "blue", "# silence", "star"]
    assert (transcript.expected, transcript.rules) == (["cut", "skip", "3"], {"karnaugh": "o4"})


TIMING = "00:00:01,000 --> 00:00:02,000"


@pytest.mark.parametrize("place", range(len(SOLVED) + 1))
def test_a_stray_timing_does_not_make_subtitles_of_plain_text(place):
    spoken = said("\n".join([*SOLVED[:place], TIMING, *SOLVED[place:]]))
    assert [line for line in spoken if line != TIMING] == list(SOLVED)


def test_lines_above_the_first_cue_are_kept():
    assert said(f"{SOLVED[0]}\n\n{srt(SOLVED[1:])}") == list(SOLVED)


@pytest.mark.parametrize("odd", [TIMING, f"1\n{TIMING}\n2\n{TIMING}", "[two ports]"])
def test_a_recorded_transcript_replays_whatever_was_typed(cli, replayed, tmp_path, odd):
    typed = f"wires red blue blue\n{odd}\nwires red red white\n"
    live = cli("--typed", "--json", "--record", tmp_path, stdin=typed).stdout.splitlines()
    answers = [event["answer"] for event in map(json.loads, live) if "answer" in event]
    assert answers
    assert replayed(tmp_path / "game-001.txt") == answers


def test_a_recordings_lines_are_not_cleaned_as_captions_are():
    lines = ["wires red blue blue", "1", TIMING, "0:45 left", "[three batteries]"]
    assert said("\n".join(["# ktane-voice transcript 1", "# said: Ready.", *lines])) == lines


@pytest.mark.parametrize("name", ["Expert", "Will", "Mark", "Man 2"])
def test_a_second_speaker_whose_name_is_a_word_of_ours(name):
    text = "".join(f"Defuser: {line}\n" for line in SOLVED) + f"{name}: press one one\n"
    assert parse_transcript(text, "game").utterances[-1].speaker == name


@pytest.mark.parametrize(("between", "answers"), [("", ["cut"]), ("# Silence", ["skip", "cut"])])
def test_a_silence_can_be_written_down(replayed, tmp_path, between, answers):
    text = f"KT4NE3\ncomplicated wires\nred\n{between}\nstar"
    (tmp_path / "game.txt").write_text(text, "utf-8")
    assert replayed(tmp_path / "game.txt") == answers


def test_a_word_for_each_cue(replayed, tmp_path):
    words = [(word, 0.3) for line in SOLVED for word in line.split()]
    (tmp_path / "game.srt").write_text(srt(words), "utf-8")
    assert replayed(tmp_path / "game.srt") == [TRITS]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n", "!\xa0\n", "… # said\n"])
@pytest.mark.parametrize("text", ["\n".join(CIPHER), PLAIN.partition("# expect")[0]])
def test_transcripts_as_people_save_them(replayed, tmp_path, encoding, line_end, text):
    (tmp_path / "game").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert replayed(tmp_path / "game") == ["BRIDLE"]


@pytest.mark.parametrize("write", ["\n".join, lambda lines: vtt(f"<v {x}" for x in lines)])
def test_an_expert_who_reads_the_rows_back_is_a_second_meaning(replayed, tmp_path, write):
    mark = ":" if write == "\n".join else ">"
    lines = [f"Sam{mark} {line}" for line in SOLVED[:5]]
    lines += [f"{name}{mark} {row}" for row in ROWS for name in ("Sam", "Mike")]
    (game := tmp_path / "game.txt").write_text(write(lines), "utf-8")
    with pytest.raises(InputError, match=r"\(Sam, Mike\).*--speaker"):
        replayed(game)
    assert replayed.answers == []
    assert replayed(game, speaker="sam") == [TRITS]
    with pytest.raises(InputError, match="no speaker Jo; it has Sam, Mike"):
        replayed(game, speaker="Jo")


def test_a_second_speaker_who_only_chats_changes_nothing(replayed, tmp_path):
    text = "".join(f"Sam: {line}\nChat: thanks for the follow\n" for line in SOLVED)
    (tmp_path / "game.txt").write_text(text, "utf-8")
    assert replayed(tmp_path / "game.txt") == [TRITS]


@pytest.mark.parametrize("name", ["-", *["/dev/stdin"] * (sys.platform != "win32")])
@pytest.mark.parametrize(("expected", "status"), [("BRIDLE", 0), ("BRIDAL", 1)])
def test_a_pipe_is_read_with_its_expectation(cli, name, expected, status):
    result = cli("replay", "--json", name, stdin=PLAIN.replace("BRIDLE", expected))
    assert (result.returncode, '"answer": "BRIDLE"' in result.stdout) == (status, True)


def test_an_endless_pipe_is_refused():
    command = [sys.executable, "-m", "voice", "replay", "-"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stderr=pipe, bufsize=0) as replay:
        with pytest.raises(OSError):
            for _ in range(100):
                replay.stdin.write(b"one\n" * 250_000)
        assert (b"5 MB" in replay.stderr.read(), replay.wait()) == (True, 2)


@pytest.mark.parametrize("shift", range(3))
def test_text_is_told_from_sound_wherever_its_characters_fall(replayed, tmp_path, shift):
    (tmp_path / "game").write_text(f"#{' ' * shift}{'あ' * 2000}\n{PLAIN}", "utf-8")
    assert replayed(tmp_path / "game") == ["BRIDLE"]


@pytest.mark.parametrize("text", ["thanks for the follow\n", ""])
def test_a_transcript_of_which_nothing_is_understood_says_so(replayed, tmp_path, text):
    (tmp_path / "game.txt").write_text(text, "utf-8")
    assert replayed(tmp_path / "game.txt") == []
    assert "Nothing in" in replayed.warnings


@pytest.mark.parametrize("expected", ["BRIDAL", "none", "BRIDLE\n# expect: BRIDLE"])
def test_an_unmet_expectation_fails(replayed, tmp_path, expected):
    (tmp_path / "game.txt").write_text(PLAIN.replace("BRIDLE", expected), encoding="utf-8")
    with pytest.raises(Fault, match="but got BRIDLE"):
        replayed(tmp_path / "game.txt")


def compare(text, answers):
    run = Run(Options())
    run.compare("It", parse_transcript(text, "game").expected, answers, "look")
    run.finish()


@pytest.mark.parametrize(
    ("written", "answer", "other"),
    [
        ("release 4", "release 4", "release 5"),
        ("3.505", "3.505", "35.05"),
        ("Right, left.", "RIGHT,LEFT", "LEFT,RIGHT"),
        ("you’re,what?", "YOU'RE,WHAT?", "YOUR,WHAT?"),
        ("you’re,what?", "YOU'RE,WHAT?", "YOU'RE,WHAT"),
        ("CUT SKIP  # the second is blue", "cut skip", "cut skip cut"),
        ("122+3", "122+3", "12+23"),
        ("balloon at lambda hook-n", "balloon at lambda hook-n", "balloon at lambda"),
        ('"b r i d l e"', "BRIDLE", "BRIDAL"),
        ("no", "no", "yes"),
        ("11 1", "11 1", "1 11"),
        ("1, 11", "1 11", "111"),
        ("12", "12", "1 2"),
        ("AB C", "ab c", "a bc"),
        ("Label3", "label 3", "label 4"),
        ("122 + 3", "122+3", "1 22+3"),
        ("BR IDLE", "BRIDLE", "BRIDAL"),
        ("upupleft", "up up left", "up left up"),
        ("1100 1*11 0010 0000", "11001*1100100000", "11001*1100101111"),
    ],
)
def test_answers_of_every_shape_can_be_expected(written, answer, other):
    compare(f"# Expect: {written}", [answer])
    with pytest.raises(Fault, match="expected"):
        compare(f"# Expect: {written}", [other])


def test_among_many_answers_the_first_that_differs_is_named():
    answers = [f"label {number}" for number in range(100)]
    with pytest.raises(Fault, match="from answer 41 on, expected label 40, ") as caught:
        compare("".join(f"# expect: {answer}\n" for answer in answers), answers[:40])
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(range(256)) * 4, "not text"),
        (b"one\n" * 2_000_000, "5 MB"),
        (b"# ktane-voice transcript 2\n", "newer"),
        (b"one\n" * 9 + bytes(512), "line 10"),
        (b"serial KT4NE3\nwires red blue blue\0\nmemory\n\n\n", "line 2"),
        (b"# expect:\n", "expect"),
        (b"# rules: karnaugh o5\n", "o5"),
        (b"# rules: o4\n", "MODULE VERSION"),
        (b"<?xml <", "TTML"),
        (json.dumps({"segments": [{"text": "one"}]}, indent=1).encode(), "JSON"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named(replayed, tmp_path, data, cause):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=rf"a\.txt.*{cause}"):
        replayed(tmp_path / "a.txt")
