"""A player's device, for tests: the API as the page uses it."""

from tests.serving import Viewer, body_of


class Device:
    def __init__(self, table, *seats, name="Phone"):
        """Register, and share these seats."""
        self.table = table
        self.token = body_of(table.http.post("/api/devices", json={"name": name}))["token"]
        assert all(self.share(*seats))

    def ask(self, method, route="", **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.table.http.request(method, f"/api/player{route}", json=body, headers=headers)

    def player(self):
        return body_of(self.ask("GET"))

    def share(self, *seats):
        matches = [{"id": seat.match, "token": seat.token} for seat in seats]
        return body_of(self.ask("POST", "/seats", matches=matches))["keys"]

    def code(self, kind="link"):
        return body_of(self.ask("POST", f"/{kind}"))["code"]

    def join(self, code):
        return self.ask("POST", "/join", code=code)

    def linked(self, *seats):
        """Another device of the same player, which brings these seats."""
        other = Device(self.table, *seats, name="Laptop")
        body_of(other.join(self.code()))
        return other

    def seats(self, match):
        """A viewer for each of the player's seats in a match, by its linked token."""
        keys = [seat["key"] for seat in self.player()["seats"] if seat["id"] == match]
        return [Viewer(self.table, match, f"{self.token}.{key}") for key in keys]

    @property
    def id(self):
        return next(device["id"] for device in self.player()["devices"] if device["this"])

    def cut_off(self, device):
        return self.ask("DELETE", f"/devices/{device.id}")

    def subscribe(self, service):
        """Switch notices on, and give the inbox in which they arrive."""
        inbox = service.inbox(body_of(self.table.http.get("/api/push"))["key"])
        body_of(self.ask("PUT", "/subscription", **inbox.subscription))
        return inbox
