"""Answers that are not JSON. A route names one as its `response_class`, for OpenAPI."""

from fastapi import Response


class File(Response):
    def __init__(self, content: str | bytes, status_code: int = 200, name: str = "") -> None:
        """With a `name`, which is never a user's text, a browser saves it."""
        saved_as = {"content-disposition": f'attachment; filename="{name}"'} if name else None
        super().__init__(content, status_code, saved_as)


class Svg(File):
    media_type = "image/svg+xml"


class Toml(File):
    media_type = "application/toml; charset=utf-8"


class Zip(File):
    media_type = "application/zip"


class Pdf(File):
    media_type = "application/pdf"
