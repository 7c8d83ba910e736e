"""A browser at the static edition, for tests."""

import copy
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.screen import Screen

# The page's own modules, whose folder is named after the version.
_IMPORT = 'const load = (name) => import(new URL(name, document.querySelector("script[src]").src));'
_REQUEST = f"""async ([path, body, id]) => {{
  {_IMPORT}
  const token = id && (await load("shell/saved-matches.js")).savedMatch(id).tokens[0];
  const {{ request }} = await load("shell/api.js");
  return request(path, {{ body: body ?? undefined, token }}).catch((error) => ({{ ...error }}));
}}"""
_START = f"""async (body) => {{
  {_IMPORT}
  const {{ id, invites }} = await (await load("shell/api.js")).request("/api/matches", {{ body }});
  const {{ claim, holdSeats }} = await load("shell/saved-matches.js");
  const tokens = [];
  for (const invite of invites.filter(Boolean)) tokens.push(await claim(id, invite));
  holdSeats(id, tokens);
  return id;
}}"""
_START_MILLISECONDS = 300_000


class Visitor(Screen):
    def __init__(self, browser, host, **settings):
        super().__init__(browser, SimpleNamespace(url=host.origin), **settings)
        self.home = host.url

    def go(self, address="#/"):
        self.page.goto(address if address.startswith("http") else self.home + address)
        return self

    def ready(self):
        """Wait for the engine."""
        done = self.find('[data-stage="ready"], [data-stage="failed"]')
        done.wait_for(state="attached", timeout=_START_MILLISECONDS)
        assert done.get_attribute("data-stage") == "ready", self.errors
        return self

    def new_tab(self):
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        tab.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        return tab

    def request(self, path, body=None):
        """The table's answer, or its refusal."""
        return self.page.evaluate(_REQUEST, [path, body, None])

    def ask(self, match, route="", body=None):
        """The same of a match's route, as the first seat that this browser holds there."""
        return self.page.evaluate(_REQUEST, [f"/api/matches/{match}{route}", body, match])

    def start(self, game, seats, **settings):
        """Make a match, take its people's seats and open it. Gives its id."""
        match = self.page.evaluate(_START, {"game": game, "seats": seats, **settings})
        self.go(f"#/match/{match}")
        expect(self.find(f'.stage[data-match="{match}"]')).to_be_visible()
        return match

    def cities(self, match):
        return self.ask(match)["view"]["board"]["cities"]
