"""An OpenAPI description as HTML."""

import json
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from markupsafe import Markup

from wartable.table.json_encoding import Json

_TOPICS = ("Starting a match", "Playing", "Following a match", "The games", "Printing")


def write_page(api: Json) -> str:
    routes = [
        {"method": method.upper(), "path": path, **route}
        for path, methods in api["paths"].items()
        for method, route in methods.items()
    ]
    routes.sort(key=lambda route: (_rank(_topic(route)), _topic(route)))
    markdown = MarkdownIt("commonmark", {"html": False})
    pages = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
    pages.filters |= {
        "prose": lambda text: Markup(markdown.render(text or "")),
        "phrase": lambda text: Markup(markdown.renderInline(text or "")),
        "kind": _kind,
    }
    topics = [(topic, list(group)) for topic, group in groupby(routes, _topic)]
    schemas = api["components"]["schemas"]
    return pages.get_template("page.html").render(api=api, topics=topics, schemas=schemas)


def _topic(route: Json) -> str:
    return str(route.get("tags", ["More"])[0])


def _rank(topic: str) -> int:
    return _TOPICS.index(topic) if topic in _TOPICS else len(_TOPICS)


def _kind(schema: Json) -> Markup:
    """A schema in a few words, such as "list of integer, or null"."""
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" or ").join(map(_kind, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        values = schema.get("enum") or [schema["const"]]
        return Markup(" or ").join(Markup("<code>{}</code>").format(json.dumps(v)) for v in values)
    if schema.get("type") == "array":
        items = schema.get("items", {})
        return Markup("list of ({})" if "anyOf" in items else "list of {}").format(_kind(items))
    if "minimum" in schema and "maximum" in schema:
        return Markup("{}, {:,.0f} to {:,.0f}").format(
            schema["type"], schema["minimum"], schema["maximum"]
        )
    return Markup("{}").format(schema.get("type", "object"))
