"""A frame's panels as HTML. Whatever came from the user's code is escaped here."""

from collections.abc import Iterable
from html import escape

from lessons.show.frames.fitting import slot_texts, variable_texts
from lessons.show.frames.reel import Frame, Reel
from lessons.show.frames.source import Line

WIDEST_SLOT = {True: 13, False: 32}  # characters, beside a picture and without one
VARIABLES_ROOM = 135  # three lines


def panels(reel: Reel, frame: Frame) -> dict[str, str]:
    """By the names that front/screen.js knows."""
    return {
        "title": escape(reel.title),
        "stack": _stack(reel, frame),
        "totals": " · ".join(f"<span>{escape(count)}</span>" for count in frame.counts),
        "key": key(reel.view.key),
        "variables": _variables(reel, frame) if reel.shows_code else "",
        "source": "".join(map(_line, frame.source)) if reel.shows_code else "",
        "notes": "".join(f"<div>{_prose(note)}</div>" for note in reel.notes),
    }


def key(entries: Iterable[tuple[str, str, str]]) -> str:
    return "".join(
        f'<span><b style="color:{escape(colour)}">{escape(symbol)}</b> {escape(meaning)}</span>'
        for symbol, colour, meaning in entries
    )


def _prose(text: str) -> str:
    """What stands between backticks is code."""
    pieces = escape(text).split("`")
    return "".join(f"<code>{piece}</code>" if i % 2 else piece for i, piece in enumerate(pieces))


def _abbreviated(text: str, whole: str) -> str:
    return escape(text) if text == whole else f'<abbr title="{escape(whole)}">{escape(text)}</abbr>'


def _stack(reel: Reel, frame: Frame) -> str:
    (rows, letters), widest = reel.room(), WIDEST_SLOT[reel.view.has_picture]
    texts = slot_texts(frame.slots, widest)
    letters = max([min(letters, widest), *map(len, texts)])  # the room is judged from a sample
    slots = "".join(
        f'<div class="bt-slot bt-{slot.style}"><span>{_abbreviated(text, slot.text)}</span>'
        f"<i>{slot.note}</i></div>"
        for slot, text in zip(frame.slots, texts, strict=True)
    )
    return (
        f'<div class="bt-slots bt-{reel.view.container_name}{" bt-filled" * frame.full}" '
        f'style="--room:{rows};--letters:{letters}">{slots}</div><p>{frame.held}</p>'
    )


def _variables(reel: Reel, frame: Frame) -> str:
    watched, variables, shown = reel.history.watched, frame.variables, []
    for each, text in zip(variables, variable_texts(variables, VARIABLES_ROOM), strict=True):
        tag = "mark" if each.changed else "span"
        shown.append(f"<{tag}>{_abbreviated(text, f'{each.name} = {each.value}')}</{tag}>")
    if watched and frame.step.variables is None and frame.step.kind != "start":
        last = reel.position(watched - 1)
        shown.append(f"<p>The variables and the lines that ran are kept up to step {last:,}.</p>")
    return " ".join(shown) or "<span></span>" * bool(watched)  # which keeps the source from moving


def _line(line: Line) -> str:
    light = f" bt-{line.light}" if line.light else ""
    code = f'<span style="--hang:{line.hang}ch">{line.html}</span>'
    return f'<div class="bt-row{light}"><i>{line.number}</i>{code}</div>'
