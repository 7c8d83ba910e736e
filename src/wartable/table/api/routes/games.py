"""The catalogue: what a set-up form, a rule page and a tutorial need."""

import logging
import tomllib
from collections.abc import Callable
from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import TypeAdapter, ValidationError

from wartable.bots import levels, roster
from wartable.engine import (
    Entry,
    OptionError,
    Record,
    Variant,
    WartableError,
    catalogue,
    find_entry,
)
from wartable.engine.files.textfiles import decode, tidy
from wartable.engine.layout import find_layout
from wartable.engine.options import describe_option
from wartable.table.api.access import table_of
from wartable.table.api.guard import answer
from wartable.table.api.routes.files import TAKES_TOML, Svg, Toml, compressed
from wartable.table.cache import Recent
from wartable.table.json_encoding import Json, encode
from wartable.table.refusal import RefusalError
from wartable.table.workers import render_jobs

router = APIRouter(prefix="/api/games", tags=["The games"])

_OFFERED_FILES = {
    "page": "page.js",
    "style": "page.css",
    "editor": "page/editor/editor.js",
    "art": "art.svg",
    "tutorial": "tutorial.toml",
    "puzzles": "puzzles.toml",
}
_OFFERED_MODULES = {"layout": "art", "coach": "coach", "kit": "kit", "trophy": "trophy"}
_OVERRIDES = TypeAdapter(dict[str, Any])
_log = logging.getLogger("wartable")
_pages = Recent[tuple[Callable[[Variant], str], Variant], str](24)


def entry_named(game: str) -> Entry:
    try:
        return find_entry(game)
    except OptionError as error:
        raise RefusalError("not_found", str(error)) from None


def _variant(game: str, preset: str | None, options: str | None) -> Variant:
    try:
        overrides = _OVERRIDES.validate_json(options or "{}")
    except ValidationError:
        message = 'options must be a JSON object, such as {"players": 2}'
        raise OptionError(message, "options") from None
    return Variant.of(entry_named(game), preset or None, overrides)


@cache
def describe_games() -> list[Json]:
    """A game whose code is at fault is left out, and the others can still be played."""
    described = []
    for entry in catalogue():
        try:
            described.append(_describe(entry))
        except Exception as error:
            _log.warning("The game %s is left out: %r", entry.name, error)
    return described


@cache
def _describe(entry: Entry) -> Json:
    presets = []
    for name, preset in entry.presets.items():
        variant = Variant.of(entry, name)
        facts = {"options": dict(variant.options), "seats": variant.seats}
        presets.append(
            {"name": name, "help": preset.help, "recommended": preset.recommended} | facts
        )
    return {
        "name": entry.name,
        "title": entry.title,
        "summary": entry.summary,
        "credit": entry.credit,
        "on_home_page": entry.on_home_page,
        "ball_name": entry.ball_name,
        "secrets": entry.has_secrets,
        "seat_names": entry.seat_names,
        "bots": list(roster(entry)),
        "levels": levels(entry),
        "options": [describe_option(option) for option in entry.options],
        "presets": presets,
        "quick": _quick_game(entry),
        "offers": [
            *(offer for offer, name in _OFFERED_FILES.items() if entry.file(name)),
            *(offer for offer, module in _OFFERED_MODULES.items() if entry.offers(module)),
            *(["daily"] if entry.hooks.daily.PRESETS else []),
        ],
    }


def _quick_game(entry: Entry) -> Json:
    options = dict(entry.quick_game)
    recommended = (name for name, preset in entry.presets.items() if preset.recommended)
    preset = options.pop("preset", next(recommended, None))
    variant = Variant.of(entry, None if preset is None else str(preset), options)
    facts = {"seats": variant.seats, "minutes": _minutes(variant)}
    return {"preset": variant.preset, "options": options, **facts}


def _minutes(variant: Variant) -> int | None:
    minutes = variant.entry.minutes
    return None if minutes is None else max(1, round(minutes(variant.options)))


def _layout(variant: Variant) -> Json | None:
    layout = find_layout(variant)
    if layout is None:
        return None
    return {**vars(layout), "spaces": [vars(space) for space in layout.spaces]}


async def _page(request: Request, draw: Callable[[Variant], str], variant: Variant) -> str:
    key, pool = (draw, variant), table_of(request).workers.reading
    return _pages.get(key) or _pages.put(key, await pool.run(draw, variant))


@router.get("")
async def list_games(request: Request) -> Response:
    """Every game in the catalogue."""
    return compressed(request, encode({"games": describe_games()}), "application/json")


@router.get("/{game}")
async def get_game(game: str) -> Response:
    """A game's options, presets and bots, and what else it offers."""
    return answer(_describe(entry_named(game)))


@router.get("/{game}/variant")
async def get_variant(game: str, preset: str | None = None, options: str | None = None) -> Response:
    """Check a preset with `options`, a JSON object, laid over it."""
    variant = _variant(game, preset, options)
    return answer(
        {
            "preset": variant.preset,
            "options": dict(variant.options),
            "label": variant.label,
            "seats": variant.seats,
            "seat_names": [variant.entry.seat_name(seat + 1) for seat in range(variant.seats)],
            "layout": _layout(variant),
            "minutes": _minutes(variant),
        }
    )


@router.get("/{game}/variant.toml", response_class=Toml)
async def get_variant_file(
    game: str, preset: str | None = None, options: str | None = None
) -> Response:
    """The variant as a file, which `--variant` takes."""
    variant = _variant(game, preset, options)
    return Toml(str(Record(variant)), name=f"{variant.entry.name}-variant.toml")


@router.post("/{game}/variant.toml", openapi_extra=TAKES_TOML)
async def open_variant_file(request: Request, game: str) -> Response:
    """The `preset` and `options` of a variant file or a record, sent as the body."""
    entry, pool = entry_named(game), table_of(request).workers.reading
    variant, warnings = await pool.run(render_jobs.variant_in, await request.body())
    if variant.entry is not entry:
        raise WartableError(f"this is a variant of {variant.entry.title}, not of {entry.title}")
    return answer({"preset": variant.preset, "options": variant.overrides, "warnings": warnings})


@router.get("/{game}/layout")
async def get_layout(game: str, preset: str | None = None, options: str | None = None) -> Response:
    """Where the spaces lie; null if the game brings no art."""
    return answer(_layout(_variant(game, preset, options)))


@router.get("/{game}/rules")
async def get_rules(
    request: Request, game: str, preset: str | None = None, options: str | None = None
) -> Response:
    """The rule page as `html`, with this variant's numbers."""
    variant = _variant(game, preset, options)
    page = await _page(request, render_jobs.rule_page, variant)
    return compressed(request, encode({"html": page}), "application/json")


@router.get("/{game}/picture.svg", response_class=Svg)
async def get_game_picture(
    request: Request, game: str, preset: str | None = None, options: str | None = None
) -> Response:
    """A position from the middle of a game."""
    svg = await _page(request, render_jobs.sample_picture, _variant(game, preset, options))
    return Svg(svg)


@router.get("/{game}/tutorial")
async def get_tutorial(game: str) -> Response:
    """The steps of the game's tutorial."""
    return answer(_read_toml(entry_named(game), "tutorial"))


@router.get("/{game}/puzzles")
async def get_puzzles(game: str) -> Response:
    """The game's puzzles."""
    return answer(_read_toml(entry_named(game), "puzzles"))


def _read_toml(entry: Entry, offer: str) -> dict[str, Any]:
    path = entry.file(_OFFERED_FILES[offer])
    if path is None:
        raise RefusalError("not_found", f"{entry.title} has no {offer}.")
    try:
        return tomllib.loads(tidy(decode(path.read_bytes())))
    except ValueError as error:
        detail = f"The {path.name} of {entry.name} is at fault: {error}"
        raise RefusalError("unavailable", detail) from None
