import html
import json
import re
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

from dbviz.app.settings import Settings

PAGES = ("explore", "playground", "choose-k", "calculator", "learn")


def script(settings):
    from dbviz.app import frame

    frame.show(settings)


class App:
    """An AppTest that can read our views and HTML, and that fails on any exception."""

    def __init__(self, query="", page="explore", **settings):
        self.test = AppTest.from_function(script, default_timeout=60, args=(Settings(**settings),))
        self.test.query_params.update(parse_qsl(query))
        self.run()
        if page != "explore":
            self.open(page)

    def run(self):
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    def open(self, page):
        self.visit.destination = page
        return self.run()

    def emit(self, kind, value=None):
        """As a view does."""
        event = {"id": self.visit.answered + 1, "type": kind, "value": value}
        self.test.session_state["shell"] = {"mail": {"token": self.visit.ticket.token, "events": [event]}}
        return self.run()

    @property
    def _sent(self):
        protos = (element.proto for element in self.test.get("bidi_component"))
        return [json.loads(proto.bytes) for proto in protos if proto.component_name == "dbviz"]

    @property
    def saved(self):
        """What the tab would keep."""
        return [item["data"]["saved"] for item in self._sent if item["view"] == "keeper"][-1]

    @property
    def address(self):
        return self.component("keeper")["query"]

    def reload(self, **settings):
        """The same tab in a new visit, as after a reload or a restart."""
        again = App(self.address, **settings)
        mail = {"token": again.visit.ticket.token, "saved": (self.saved, self.address), "events": []}
        again.test.session_state["shell"] = {"mail": mail}
        return again.run()

    @property
    def controls(self):
        """Our own, folded or not."""

        def flat(controls):
            return [each for control in controls for each in (control, *flat(control.get("parts", [])))]

        return flat(each for item in self._sent if item["view"] == "controls" for each in item["data"]["controls"])

    def control(self, name):
        """Ours by its event, or else Streamlit's."""
        ours = (each for each in self.controls if each.get("event") == name and each["kind"] != "pictures")
        return next(ours, None) or self.test.get_by_key(self.visit.widget_keys.get(name, name))

    def set(self, name, value):
        if isinstance(control := self.control(name), dict):
            assert value in dict(control.get("options", {value: ""}))
            return self.emit(name, value)
        control.set_value(value)
        return self.run()

    def click(self, label):
        for control in self.controls:
            if control["kind"] == "button" and label in control["label"]:
                return self.emit(control["event"], control["value"])
        next(button for button in self.test.button if button.label.startswith(label)).click()
        return self.run()

    def component(self, key):
        return next((item["data"] for item in self._sent if item.get("key") == key), None)

    @property
    def visit(self):
        return self.test.session_state["visit"]

    @property
    def dbi(self):
        data = self.component("player") or self.component("board")
        if data:
            picture = json.loads(data["script"])["picture"] if "script" in data else json.loads(data["picture"])
            return re.search('"dbi">(.*?)<', picture["readout"])[1]
        return None

    @property
    def text(self):
        plain = [
            html.unescape(re.sub("<.*?>", " ", element.value))
            for element in self.test.html
            if "<style" not in element.value
        ]
        words = [control["label"] for control in self.controls if control["kind"] == "words"]
        return " ".join([*plain, *words, *(element.value for element in self.test.markdown)])


@pytest.fixture
def app():
    return App
