"""A person's browser, for tests: what they can do on the page, and what they are shown."""

import json
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from playwright.sync_api import TimeoutError as TooSlowError
from playwright.sync_api import expect

from tests.serving import PATIENCE, Viewer

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    # The first three would start a renderer for the address bar of every screen.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# The live region keeps only its latest lines, so all that passes through it is noted here.
LISTEN = """
window.heard = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes)
    if (target.id === "announcer") for (const line of addedNodes) heard.push(line.textContent);
}).observe(document, { childList: true, subtree: true });
"""
# Tests click faster than anyone could aim. To make each click a tap of its own, the pointer leaves.
DELIBERATE = """
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => {
    if (!window.doubleTaps) dispatchEvent(new PointerEvent("pointermove", { clientX: -999 }));
  }, { capture: true });
"""
AUDIT = """async (rules) => {
  await Promise.allSettled(document.getAnimations()
    .filter((motion) => motion.effect.getComputedTiming().endTime < 3000)
    .map((motion) => motion.finished));
  const found = await axe.run({ resultTypes: ["violations"], preload: false, ...rules });
  return found.violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""

expect.set_options(timeout=PATIENCE * 1000)


def launch(playwright):
    """The system's Chromium, unable to reach anything but this machine."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@cache
def axe_source():
    return AXE.read_text("utf-8")


class Screen:
    """One browser with storage of its own. `page` is Playwright's, and `errors` its console's."""

    def __init__(self, browser, table, phone=False, speed="instant", **context):
        self.table = table
        if speed == "instant":
            context.setdefault("reduced_motion", "reduce")  # spinners would repaint while we wait
        stored = [{"name": "wartable.2.speed", "value": json.dumps(speed)}]
        self.context = browser.new_context(
            base_url=table.url,
            storage_state={"origins": [{"origin": table.url, "localStorage": stored}]},
            **{**(PHONE if phone else DESKTOP), **context},
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(LISTEN + DELIBERATE)
        self.errors = []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("console", self._note)

    def _note(self, said):
        """On a busy machine the page sends a slow move again, and is told that it has counted."""
        resent = "409" in said.text and said.location["url"].endswith(("/moves", "/undo"))
        if said.type == "error" and not resent:
            self.errors.append(said.text)

    def go(self, address):
        """Open a whole link, or a part of the page such as "#/lab"."""
        self.page.goto(address if ":" in address[:6] else f"/{address}")
        return self

    def sit(self, *viewers):
        """Open a match as these seats, which `table.match` gave. Several share the screen."""
        match, tokens = viewers[0].match, [viewer.token for viewer in viewers if viewer.token]
        saved = json.dumps(json.dumps({"tokens": tokens}))
        self.context.add_init_script(
            f'if (origin !== "null") localStorage["wartable.2.matches.{match}"] ??= {saved};'
        )
        if self.page.url != "about:blank":
            self.page.goto("about:blank")
        self.go(f"#/match/{match}")
        expect(self.find(".stage")).to_be_visible()
        return self

    @property
    def viewer(self):
        """The first seat that this browser holds in the match that it shows, for the API."""
        match = self.find(".stage[data-match]").get_attribute("data-match")
        saved = self.page.evaluate(f"localStorage['wartable.2.matches.{match}'] ?? '{{}}'")
        return Viewer(self.table, match, next(iter(json.loads(saved).get("tokens", [])), None))

    def find(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        """The button or link whose name is this, or matches this pattern."""
        by_role = self.page.get_by_role
        return by_role("button", name=name, exact=True).or_(by_role("link", name=name, exact=True))

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def tap(self, *spaces):
        """Tap spaces of the board, each once it can be picked."""
        for space in spaces:
            self.find(f'.space.active[data-space="{space}"]').click()

    def press(self, *moves):
        """Press the buttons of moves, each once it is enabled."""
        for move in moves:
            self.find(f'[data-move="{move}"][aria-disabled="false"]').click()

    def follow(self, until=".status.won"):
        """Do what the page suggests, as a learner would, until this selector finds something."""
        buttons = self.find('.button.suggested[aria-disabled="false"]')
        spaces = self.find('.space.active[aria-label*="marked: hint"]')
        # A tap that lands while the table answers picks a ship up. One more puts it down.
        held = self.find('main:has-text("Tap it again") .space[aria-label*="marked: hint"]')
        deadline = time.monotonic() + 3 * PATIENCE
        while True:
            buttons.or_(spaces).or_(held).or_(self.find(until)).first.wait_for()
            if self.find(until).count():
                return
            assert time.monotonic() < deadline, "the suggestions lead nowhere"
            # The page may move on between the look and the click.
            with suppress(TooSlowError):
                if buttons.count() or spaces.count():
                    (buttons if buttons.count() else spaces).first.click(timeout=1500)
                else:
                    held.first.click(timeout=1500, force=True)  # It is not an active space.

    def sees(self, text, within="main"):
        expect(self.find(within)).to_contain_text(text)

    def shows(self, state):
        """Wait until the board is that of this state, as the API gave it to this screen's seat."""
        self.find(f'.stage[data-version="{state["version"]}"]').wait_for()

    def headline(self, text):
        expect(self.find(".status h2")).to_have_text(text)

    def logs(self, text):
        self.sees(text, ".log")

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def saves(self, name):
        """Click a button, and give back the download that it starts."""
        with self.page.expect_download() as started:
            self.click(name)
        return started.value

    def forgive(self, words):
        """Forget the errors that Chromium logs for requests which the test meant to fail."""
        self.errors[:] = [error for error in self.errors if words not in error]

    def heard(self):
        """Every sentence that the live region has been given."""
        return self.page.evaluate("heard")

    def audit(self):
        """Hold what is shown, light and dark, to axe-core, and to the width of the window."""
        if self.page.evaluate("typeof axe") == "undefined":
            self.page.evaluate(axe_source())
        for scheme, rules in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
            self.page.emulate_media(color_scheme=scheme)
            violations = self.page.evaluate(AUDIT, rules)
            assert not violations, "\n".join([scheme, *violations])
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], "the page scrolls sideways"
