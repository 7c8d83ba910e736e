"""The page's Content-Security-Policy: nothing from another host, and no script but its own."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path


def policy_for(page: str) -> str:
    """The policy for this HTML. An import map must be inline, so it is admitted by its digest."""
    [import_map] = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    digest = b64encode(sha256(import_map.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self'; "
        "img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; manifest-src 'self'; "
        "base-uri 'none'; form-action 'self'"
    )


_PAGE = Path(__file__).parents[1] / "static" / "index.html"
POLICY = f"{policy_for(_PAGE.read_text('utf-8'))}; frame-ancestors 'none'"
