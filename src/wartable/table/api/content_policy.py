"""The page's Content-Security-Policy: nothing from another host, and no script but its own."""

import re
from base64 import b64encode
from hashlib import sha256


def policy_for(page: str) -> str:
    """The policy for this HTML. An import map must be inline, so it is admitted by its digest."""
    import_maps = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    digests = (b64encode(sha256(text.encode()).digest()).decode() for text in import_maps)
    scripts = "".join(f" 'sha256-{digest}'" for digest in digests)
    return (
        f"default-src 'none'; script-src 'self'{scripts}; style-src 'self'; "
        "img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; manifest-src 'self'; "
        "base-uri 'none'; form-action 'self'"
    )


def header_for(page: str) -> str:
    """The same with what only a header can say."""
    return f"{policy_for(page)}; frame-ancestors 'none'"
