import html
import json
import re
from urllib.parse import parse_qsl, urlencode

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
        self.test.session_state["mailbox"] = {"mail": {"token": self.visit.ticket.token, "events": [event]}}
        return self.run()

    @property
    def saved(self):
        """What the tab would keep."""
        sent = [json.loads(element.proto.json) for element in self.test.get("bidi_component")]
        return [item["saved"] for item in sent if item["view"] == "keeper"][-1]

    def reload(self, **settings):
        """The same tab in a new visit, as after a reload or a restart."""
        address = urlencode(self.visit.query)
        again = App(address, **settings)
        mail = {"token": again.visit.ticket.token, "saved": (self.saved, address), "events": []}
        again.test.session_state["mailbox"] = {"mail": mail}
        return again.run()

    def control(self, name):
        return self.test.get_by_key(self.visit.widget_keys.get(name, name))

    def set(self, name, value):
        self.control(name).set_value(value)
        return self.run()

    def expand(self, key, value=True):
        self.test.session_state[key] = value
        return self.run()

    def click(self, label):
        next(button for button in self.test.button if button.label.startswith(label)).click()
        return self.run()

    def component(self, key):
        data = [json.loads(element.proto.json) for element in self.test.get("bidi_component")]
        return next((item["data"] for item in data if item.get("key") == key), None)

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
        return " ".join([*plain, *(element.value for element in self.test.markdown)])


@pytest.fixture
def app():
    return App
