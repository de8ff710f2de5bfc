"""Real Chromium, which can reach nothing but loopback. A test module lists this as a plugin.

By then it has imported it too, so: PYTEST_DONT_REWRITE
"""

import shutil

import pytest

from ovon import validate
from tests.support.data import missing

# Loopback under a name that Chromium does not trust, so that the page has no secure context.
PLAIN_HOST = "plain.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
ARGUMENTS = [
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Stand-ins for both engines. `spoken` lists what was said, and `recognition.hear` is the user.
SPEECH = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.assign(speechSynthesis, {
  getVoices: () => ["fr-FR", "en-US", "en-GB"].map((lang) => ({ lang })),
  speak: (speech) => spoken.push(speech),
  cancel() {},
});
window.SpeechRecognition = window.webkitSpeechRecognition = class {
  start() { window.recognition = this; }
  hear(transcript, isFinal) {
    this.onresult({ results: [Object.assign([{ transcript }], { isFinal })] });
  }
};
"""


class ChatPage:
    """The page as its user finds things on it: by role and name."""

    def __init__(self, page):
        self.page = page
        self.requests, self.errors = [], []
        self.box = page.get_by_role("textbox", name="Message")
        self.bubbles = page.locator(".bubble > p")
        self.speakers = page.locator(".heading > .name")
        self.notices = page.locator(".notice")
        self.alert = page.get_by_role("alert")
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._logged)

    def _logged(self, message):
        # A refused POST is logged too, and some tests are about those.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.errors.append(message.text)

    @property
    def posts(self):
        return [request for request in self.requests if request.method == "POST"]

    @property
    def sent(self):
        return [request.post_data_json for request in self.posts]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def settle(self):
        self.page.locator("#envelopes li:not(.sent):last-child").wait_for(state="attached")

    def say(self, text="", *, whisper=None, to=None):
        if to:
            self.page.get_by_role("combobox", name="To").select_option(label=to)
        if whisper:
            if self.button("Whisper").get_attribute("aria-expanded") == "false":
                self.button("Whisper").click()
            self.page.get_by_role("textbox", name="Private whisper").fill(whisper)
        self.box.fill(text)
        self.box.press("Enter")
        self.settle()

    def press(self, name):
        self.button(name).click()
        self.settle()

    def speak(self, dialect):
        self.page.get_by_role("radio", name=dialect).check()

    def enter_key(self, key):
        self.page.get_by_label("Key", exact=True).fill(key)
        self.press("Use key")

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def said(self):
        words = self.bubbles.all_text_contents()
        return list(zip(self.speakers.all_text_contents(), words, strict=True))

    def steps(self):
        return self.tab("Sequence").get_by_role("listitem").all_text_contents()


@pytest.fixture(
    scope="module"
)  # Playwright keeps an event loop running, which others must not meet
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        missing("install Chromium: it was not found on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("install playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


@pytest.fixture
def visit(chromium, stack):
    """Opens a URL. A script error, a breach of policy or an invalid envelope fails the test."""
    opened = []

    def open_page(url, *, script=None, settle=True, **options):
        context = stack.enter_context(chromium.new_context(**options))
        if script:
            context.add_init_script(script)
        chat = ChatPage(context.new_page())
        opened.append(chat)
        chat.page.goto(url)
        if settle:
            chat.settle()
        return chat

    yield open_page
    for chat in opened:
        problems = [problem for envelope in chat.sent for problem in validate(envelope)]
        assert not chat.errors + problems, chat.errors + problems
