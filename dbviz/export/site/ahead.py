"""What is worked out while publishing: the pages that need no Python, and the fits for all the others."""

import json
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import psutil  # type: ignore[import-untyped]
from loky import ProcessPoolExecutor, cpu_count  # type: ignore[import-untyped]
from loky.backend.context import LokyContext  # type: ignore[import-untyped]
from tqdm import tqdm

from dbviz.datasets.presets import FOLDER as PRESETS
from dbviz.datasets.presets import presets
from dbviz.datasets.scaling import Scaling
from dbviz.errors import InputError
from dbviz.export.site import bundle
from dbviz.export.site.archives import compressed
from dbviz.export.site.bundle import Catalogues
from dbviz.export.site.shortcuts import shortcuts
from dbviz.export.site.student import Student
from dbviz.fits import Results
from dbviz.learn import course
from dbviz.pages import boards, catalogue
from dbviz.pages.state import Host, PageName, State
from dbviz.scene import url
from dbviz.scene.projection import project
from dbviz.scene.scene import Scene

_SCREENS = {"wide": (False, ""), "narrow": (True, ""), "present": (False, "&present=1")}
_FILES_A_SCREEN = 130  # at most, so that a site has under 500 files however much is in it
_MOST_WORKERS = 4  # each takes about 300 MB

_Address = tuple[PageName, Mapping[str, object]]  # of a page that needs no Python, as people type its link


@dataclass(frozen=True)
class FirstPages:
    files: dict[str, bytes]  # each has a few pages for one screen, one on each line
    index: dict[str, tuple[int, int]]  # file and line by address, both as typed and as the app spells it out


@dataclass(frozen=True)
class _Done:
    pages: dict[str, dict[str, bytes]]  # by address as the app spells it out, and by screen
    spellings: dict[str, str]  # those addresses, by how people type them
    fits: Results


def work_out(content: Path | None, catalogues: Catalogues) -> tuple[FirstPages, Results]:
    """The lessons are one job and each preset is another, so that all cores can help."""
    slugs = [None, *catalogues[PRESETS.name].items]
    count, one_thread = min(cpu_count(), _MOST_WORKERS), {"OMP_NUM_THREADS": "1"}
    workers = ProcessPoolExecutor(
        count, context=LokyContext(), env=one_thread, initializer=_end_with, initargs=(os.getpid(),)
    )
    try:
        jobs = [workers.submit(_job, content, catalogues, slug) for slug in slugs]
        done = [job.result() for job in tqdm(jobs, "Drawing", leave=False, disable=None)]
    finally:
        workers.shutdown(kill_workers=True)
    pages = {address: page for job in done for address, page in job.pages.items()}
    spellings = {typed: address for job in done for typed, address in job.spellings.items()}
    return _filed(pages, spellings), {key: fit for job in done for key, fit in job.fits.items()}


def _end_with(command: int) -> None:
    """If the command were killed, its workers would wait for ever to hand over their results."""

    def watch() -> None:
        psutil.Process(command).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _job(content: Path | None, catalogues: Catalogues, slug: str | None) -> _Done:
    pages, spellings = {}, {}
    with bundle.collecting(catalogues) as store:
        for path, typed in _of_preset(content, slug) if slug else _of_no_preset(content):
            query = urlencode(typed)
            scene, view, _ = url.decode({name: str(value) for name, value in typed.items()}, presets(content).items)
            spelt_out = {**typed, "slide": view.slide} if path == "learn" else url.scene_part(url.encode(scene, view))
            address = spellings[f"{path}?{query}"] = f"{path}?{urlencode(spelt_out)}"
            if address not in pages:
                pages[address] = {screen: _draw(content, path, query, screen) for screen in _SCREENS}
        if slug:
            _fit_other_scalings(content, slug)
        else:
            _fit_scenes_of_lessons(content)
    return _Done(pages, spellings, store.results)


def _filed(pages: dict[str, dict[str, bytes]], spellings: dict[str, str]) -> FirstPages:
    files: dict[str, bytes] = {}
    places: dict[str, tuple[int, int]] = {}
    addresses = list(pages)
    for file, group in enumerate(_groups([len(page["wide"]) for page in pages.values()])):
        together = [addresses[number] for number in group]
        places |= {address: (file, line) for line, address in enumerate(together)}
        for screen in _SCREENS:
            files[f"pages/{file}-{screen}.bin"] = compressed(b"\n".join(pages[each][screen] for each in together))
    return FirstPages(files, places | {typed: places[address] for typed, address in spellings.items()})


def _draw(content: Path | None, path: PageName, query: str, screen: str) -> bytes:
    student, (is_narrow, more) = Student(content), _SCREENS[screen]
    page = student.open(path, query + more, is_narrow)
    page["shortcuts"] = shortcuts(student.state)
    return json.dumps(page).encode()


def _groups(sizes: list[int]) -> list[list[int]]:
    """Neighbours, in groups of about equal size. Each goes where its middle falls, so a large one is alone."""
    groups: dict[int, list[int]] = {}
    start, total = 0, sum(sizes)
    for number, size in enumerate(sizes):
        groups.setdefault((start + size // 2) * _FILES_A_SCREEN // total, []).append(number)
        start += size
    return list(groups.values())


def _of_preset(content: Path | None, slug: str) -> Iterator[_Address]:
    scene = Scene.of_preset(slug, presets(content).items[slug])
    yield "playground", {"preset": slug}
    yield "explore", {"preset": slug}
    yield from (("explore", {"preset": slug, "k": k}) for k in range(scene.k_min, scene.k_max + 1))
    yield from (("explore", {"preset": slug, "partition": name}) for name in scene.unscaled.partitions)


def _of_no_preset(content: Path | None) -> Iterator[_Address]:
    yield from ((path, {}) for path in catalogue.offered(is_app=False))
    lessons = course.load(content)
    for name in lessons.contents:
        count = len(lessons.lessons[name].slides) if name in lessons.lessons else 1
        yield "learn", {"lesson": name}
        yield from (("learn", {"lesson": name, "slide": number}) for number in range(count))


def _fit_other_scalings(content: Path | None, slug: str) -> None:
    """No first page needs these, their yardsticks or their principal components, but a link may."""
    explore = State.new(Host(content, is_app=False))
    for scene in map(Scene.of_preset(slug, presets(content).items[slug]).with_scaling, Scaling):
        boards.curve_of(explore.with_scene(scene))
        project(scene.dataset, None)
        fitted = map(scene.at, range(scene.k_min, scene.k_max + 1))
        for other in (*fitted, *map(scene.given, scene.unscaled.partitions)):
            with suppress(InputError):
                other.scored()


def _fit_scenes_of_lessons(content: Path | None) -> None:
    slides = [slide for lesson in course.load(content).lessons.values() for slide in lesson.slides]
    for address in dict.fromkeys(address for slide in slides for address in slide.links.addresses.values()):
        for path in ("explore", "playground"):
            Student(content).open(path, address.rpartition("?")[2])
