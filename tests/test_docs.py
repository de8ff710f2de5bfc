import re
import sys
import types

import pytest

from ovon import Settings
from tests.support.data import ROOT

PAGES = [
    ROOT / "README.md",
    *(
        ROOT / f"examples/{name}/README.md"
        for name in ("errands", "network", "receptionist", "travel_agent")
    ),
    *sorted(ROOT.glob("docs/*.md")),
]
SAMPLES = {
    page: re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S) for page in PAGES
}


@pytest.mark.parametrize("page", list(filter(SAMPLES.get, PAGES)), ids=lambda page: page.name)
def test_the_samples_run(page, monkeypatch):
    module = types.ModuleType("parrot")  # the README's test imports its first sample by this name
    monkeypatch.setitem(sys.modules, "parrot", module)
    exec("\n".join(SAMPLES[page]), vars(module))
    for name in dir(module):
        if name.startswith("test_"):
            getattr(module, name)()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_setting_is_documented():
    documented = re.findall(r"^\| `(\w+)`", (ROOT / "docs/settings.md").read_text(), re.M)
    assert [name.removeprefix("OVON_").lower() for name in documented] == list(
        Settings.model_fields
    )
