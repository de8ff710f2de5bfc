"""How well memory picks tools, and how fast it adds and recalls. Exits with 1 on a missed target.

It needs `ovon[memory]`, the folder `routing` in `OVON_TEST_DATA`, and Linux. docs/performance.md
has the method and the figures.
"""

import itertools
import multiprocessing
import random
import re
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy
from measuring import Row, Timings, megabytes, race, ratio, report, report_least, timed
from routing import folder, read

from ovon import Memory, ReActAssistant, Settings, tool
from ovon.search import embedding
from ovon.testing import ScriptedModel, chat_with

T = TypeVar("T")

SIZES = (10_000, 100_000)
PER_DOCUMENT = 100


def memory_in(place: Path, **options: float) -> Memory:
    settings = Settings(database_url=f"sqlite:///{place}/ovon.db", chroma_folder=place / "index")
    return Memory(settings=settings, **options)


def sentences() -> list[str]:
    both = (read(folder() / name, "queries") for name in ("toole", "clinc150"))
    return list(dict.fromkeys(" ".join(query["text"].split()) for query in itertools.chain(*both)))


def right_tool_offered(place: Path) -> float:
    """Through whole turns, by what the model is sent."""

    def act() -> None: ...

    tools = {}
    for manifest in read(folder() / "toole", "manifests"):
        who = manifest["identification"]
        name = re.sub(r"[^\w-]", "_", who["conversationalName"])
        tools[who["speakerUri"]] = tool(act, name=name, description=who["synopsis"])
    assistant, hits = ReActAssistant(), []
    assistant.tools, assistant.memory = list(tools.values()), memory_in(place)
    assistant.memory.relevant_tools("warm", {t.name: t.description for t in tools.values()})
    for query in read(folder() / "toole", "queries"):
        model = ScriptedModel("Done")
        chat_with(assistant, model=model).say(query["text"])
        offered = model.requests[0].tools
        hits.append(len(offered) <= 5 and tools[query["assistant"]].name in offered)
    return 100 * statistics.mean(hits)


def paragraphs(pick: random.Random, pool: list[str]) -> Iterator[str]:
    """Each is too long to share a passage with the next, and short enough to be one."""
    while True:
        text = ""
        while len(text) < 420:
            text += pick.choice(pool) + " "
        if len(text.encode()) < 790:
            yield text.strip()


def adding_speed(place: Path) -> float:
    """Against the model's own `encode` on the same passages, in rounds of 50 files of ten."""
    from sentence_transformers import SentenceTransformer

    model, memory = SentenceTransformer(embedding.LOCAL_MODEL), memory_in(place)
    source, shares = paragraphs(random.Random(0), sentences()), []
    for number in range(6):
        texts = list(itertools.islice(source, 500))
        (files := place / str(number)).mkdir()
        for start in range(0, len(texts), 10):
            (files / f"{start}.txt").write_text("\n\n".join(texts[start : start + 10]), "utf-8")
        bare = timed(lambda texts=texts: model.encode(texts), 1)
        shares.append(bare / timed(lambda files=files: memory.add(files), 1))
    assert sum(each.passages for each in memory.documents()) == 3000
    return 100 * statistics.median(shares[1:])  # the first warms up


def fill(place: Path) -> list[tuple[str, list[set[str]]]]:
    """Makes both stores, and returns questions with their five truly nearest passages in each.

    The model would need half an hour for so many. So a passage is three sentences, and its vector
    the sum of their real ones.
    """
    pool, pick = [each for each in sentences() if len(each.encode()) < 250], random.Random(0)
    known = embedding.Embedder("local")(pool)
    triples = [pick.sample(range(len(pool)), 3) for _ in range(max(SIZES))]
    texts = [" ".join(pool[n] for n in each).ljust(420, "_") for each in triples]
    vectors = known[triples].sum(axis=1)
    vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True)
    rows = {text: row for row, text in enumerate(texts)}
    embedding._load = lambda name: lambda wanted: vectors[[rows[text] for text in wanted]]
    for size in SIZES:
        memory = memory_in(place / str(size))
        for start in range(0, size, PER_DOCUMENT):
            memory.add_text(str(start), "\n\n".join(texts[start : start + PER_DOCUMENT]))
    return [
        (pool[n], [{texts[row] for row in scores[:size].argsort()[-5:]} for size in SIZES])
        for n in pick.sample(range(len(pool)), 500)
        for scores in [vectors @ known[n]]
    ]


def recall(place: Path, questions: list) -> tuple[Timings, float, list[float]]:
    """As a new worker: it builds both indexes, and embeds each question with the real model."""
    contenders, found = {}, []
    for which, size in enumerate(SIZES):
        memory = memory_in(place / str(size), min_score=-1)
        shares = [
            len({each.text for each in memory.search(text)} & nearest[which]) / 5
            for text, nearest in questions
        ]
        found.append(100 * statistics.mean(shares))
        asked = itertools.cycle(text for text, _ in questions)
        contenders[f"{size:,}"] = lambda memory=memory, asked=asked: memory.search(next(asked))
        contenders[f"{size:,} again"] = lambda memory=memory: memory.search(questions[0][0])
    return race(contenders, calls=20), megabytes("VmHWM"), found


def apart(function: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        place = Path(name)
        offered, speed = apart(right_tool_offered, place), apart(adding_speed, place)
        timings, peak, found = apart(recall, place, apart(fill, place))
    least: list[Row] = [
        ("ToolE: % with the right tool of five", offered, 77),
        ("Adding: % of the bare model's speed", speed, 70),
        *((f"{n:,}: % of the nearest found", f, None) for n, f in zip(SIZES, found, strict=True)),
    ]
    most: list[Row] = [
        ("Recall, 100,000 / 10,000", ratio(timings, "100,000", "10,000"), 3),
        ("  without embedding the question", ratio(timings, "100,000 again", "10,000 again"), 3),
        ("Peak MB, with the model", peak, 2000),
    ]
    return report_least(least) | report(timings, most)


if __name__ == "__main__":
    sys.exit(main())
