"""The published site, under a sub-path of a plain file server, and embeds of it and of the app."""

import gzip
import json
import os
import re
from functools import partial
from html import unescape
from itertools import product
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import dbviz
from dbviz.export.site import folder, runtime
from dbviz.export.site.student import Student
from dbviz.learn.challenges import CHALLENGES
from dbviz.pages import practice
from tests import live, published
from tests.browser.test_other_browsers import firefox, webkit
from tests.live import centre
from tests.scenes import result

LESSON = """# Our own lesson
[ours]: ?preset=ours&method=ward&k=2

## Which is it? [ours]
Guess.

- [x] Low
- [ ] High

## It is {ours.dbi}
The silhouette is {ours.silhouette}.
"""
POINTS = [[0, 0], [0, 1], [5, 0], [5, 2], [6, 1]]
PRESET = f'title = "Ours"\nnotice = "Ours."\nk = 2\nk_range = [2, 3]\npoints = {POINTS}\n'
KEPT_BYTECODE = """() => new Promise((resolve) => {
    indexedDB.open("/dbviz-bytecode").onsuccess = ({ target: { result } }) => {
        const files = result.transaction("FILE_DATA").objectStore("FILE_DATA");
        files.count().onsuccess = ({ target }) => resolve(target.result);
    };
})"""
HOLD_BYTECODE = """() => new Promise((resolve) => {
    indexedDB.open("/dbviz-bytecode").onsuccess = ({ target: { result } }) => {
        const files = result.transaction("FILE_DATA", "readwrite").objectStore("FILE_DATA");
        const again = () => resolve(Boolean(files.count().onsuccess = again));
        again();
    };
})"""
LOADED = 90_000  # milliseconds, for Python on a busy machine


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory, pytestconfig):
    root, content = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("private-folder")
    (content / "ours.toml").write_text(PRESET)
    (content / "ours.md").write_text(LESSON)
    place = root / "course 1" / "dbi"
    published.publish(place, pytestconfig.cache.mkdir("pyodide"), "--content", str(content))
    with published.file_server(root) as address:
        yield SimpleNamespace(url=f"{address}course%201/dbi/", folder=place, root=root, host=address)


def without_python(page):
    page.add_init_script("window.Worker = class { postMessage() {} }")  # it never answers


def loaded(page):
    expect(page.locator("body.live")).to_be_attached(timeout=LOADED)
    return page


def shows(page, found):
    expect(page.get_by_test_id("dbi")).to_have_text(f"{found.score:.3f}")


def after(page, act):
    """Do something, and return the library's result for the points in the new link, which the page must show."""
    before = page.url
    act()
    expect(page).not_to_have_url(before)
    shows(page, found := dbviz.davies_bouldin(*dbviz.from_link(page.url)))
    return found


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_one_student_loads_under_15_mb_and_nothing_of_the_teachers_machine(site):
    sizes = {path: path.stat().st_size for path in site.folder.rglob("*") if path.is_file()}
    pages = {path for path in sizes if path.parent.name == "pages" or path.suffix in (".html", ".txt")}
    largest = sorted(sizes[path] for path in pages)[-3:]
    assert sum(sizes[path] for path in sizes.keys() - pages) + sum(largest) < 15e6
    assert len(sizes) < 500
    assert b"private-folder" not in gzip.decompress(next(site.folder.rglob("dbviz.bin")).read_bytes())


def test_every_page_links_to_the_notices_of_all_that_the_site_passes_on(visit, site):
    page = visit(f"{site.url}learn/", prepare=without_python)
    page.get_by_role("link", name="Explore").click()
    page.get_by_role("link", name="Licences and credits").click()
    text = page.locator("pre").text_content()
    packages = [" ".join(name.split("-")[:2]) + ":" for name in runtime.CHECKSUMS if name.endswith(".whl")]
    assert [each for each in packages if each not in text] == ["latex2mathml 3.81.1:"]  # its wheel has no notice
    for words in (
        "Ronie Martinez",
        "Mozilla Public License",
        "PYTHON SOFTWARE",
        "OPEN FONT LICENSE",
        "CC BY",
        "Günter",
    ):
        assert words in text


def test_pictures_the_build_up_and_lessons_need_no_python(visit, site):
    page = visit(f"{site.url}?preset=iris&k=3&step=scatter", prepare=without_python)
    shows(page, result("iris&k=3"))
    expect(page.locator("[aria-current=step]")).to_have_text("Scatter")
    expect(page.locator(".sign")).to_contain_text("Loading Python")
    page.keyboard.press("PageDown")
    expect(page.locator("[aria-current=step]")).to_have_text("Separation")
    page.locator("[data-key=choose-7]").click()
    shows(page, result("iris&k=7"))
    page.go_back()
    shows(page, result("iris&k=3"))
    page.get_by_role("combobox", name="Dataset").select_option("Two moons")
    shows(page, result("moons"))
    page.get_by_role("link", name="Learn").click()
    press(page, "Our own lesson")
    page.get_by_label("Low").check()
    page.reload()
    expect(page.get_by_label("Low")).to_be_checked()
    press(page, "Reveal")
    expect(page.locator(".feedback")).to_contain_text("You were right")
    ours = dbviz.davies_bouldin(POINTS, [0, 0, 1, 1, 1])
    expect(page.get_by_role("heading", level=2)).to_have_text(f"It is {ours.score:.3f}")


def test_the_browsers_numbers_are_the_librarys_through_a_students_evening(visit, site):
    page = loaded(visit(site.url))
    start = result("five-clusters")
    x, y = centre(page.locator("[data-key=grip-0]"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 90, y - 20, steps=6)
    expect(page.get_by_test_id("dbi")).not_to_have_text(f"{start.score:.3f}")
    dragged = after(page, page.mouse.up)
    assert dragged.score > start.score
    after(page, lambda: page.mouse.click(*centre(page.locator("[data-key^=reach-]").last)))
    assert "against=" in page.url

    page.get_by_role("link", name="Playground").click()
    press(page, "Paint cluster")
    assert len(after(page, lambda: page.mouse.click(*centre(page.locator(".layer-stack").first))).sizes) == 6
    assert after(page, lambda: press(page, "Undo")).score == dragged.score
    press(page, "Grab")
    page.get_by_label("Shade by").select_option("dbi")
    expect(page.locator("[data-layer=shade] > *").first).to_be_attached()
    press(page, "Watch k-means")
    expect(page.locator(".watching [aria-current=step]")).to_be_visible()
    press(page, "Keep the clusters it ends on")
    expect(page.locator(".watching")).to_be_hidden()
    shows(page, settled := dbviz.davies_bouldin(*dbviz.from_link(page.url)))
    page.get_by_label("Challenge").select_option(CHALLENGES["touch"].title)
    expect(page.locator(".story")).to_contain_text("Challenge: Make the worst pair")

    page.get_by_role("link", name="Learn").click()
    press(page, "Practice")
    page.get_by_label("Set", exact=True).fill("4711")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("practice=4711"))
    number, exercise = next((n, each) for n, each in enumerate(practice.drawn(4711, "")) if not each.choices)
    section = page.locator(".practice section").nth(number)
    section.get_by_label("Your answer").fill(f"{float(exercise.answer):.3f}")
    page.keyboard.press("Enter")
    expect(section.get_by_role("status")).to_contain_text("✓")

    page.reload()
    expect(loaded(page).locator(".practice .feedback.right")).to_have_count(1)
    page.get_by_role("link", name="Explore").click()
    press(page, "Back to your edited scene")
    shows(page, settled)
    expect(page.locator(".dbviz-notice")).to_be_hidden()


def test_python_in_the_browser_draws_what_was_published_and_opens_the_apps_links(visit, site):
    """So every fit that a page needs has been brought along."""
    page = visit(site.url + "?bare=1")
    plan = json.loads(page.locator("#plan").text_content())
    page.evaluate(
        """async (folder) => {
            const { Python } = await import(new URL("python.js", document.querySelector("script[type=module]").src));
            window.python = new Python(new URL(folder, location));
        }""",
        plan["python"],
    )

    def opened(path, query):
        return json.loads(page.evaluate("(to) => python.page('open', ...to).then(JSON.stringify)", [path, query]))

    def words(shown):
        """Without the drawings, whose pixels may round the other way."""
        texts = [part["data"] for part in shown["parts"] if part["view"] == "text"]
        texts += [part["data"]["told"] for part in shown["parts"] if part["view"] == "slide"]
        return shown["query"], texts, re.findall(r"data-testid=.+?>(.+?)<", json.dumps(shown["parts"]))

    skipped = r"\bv=|&k=(?!4$)|lesson=all"
    typed = {tuple(place): address for address, place in plan["pages"].items() if not re.search(skipped, address)}
    assert len(typed) > 100
    for (file, line), address in typed.items():
        made = gzip.decompress(next(site.folder.glob(f"dbviz/*/pages/{file}-wide.bin")).read_bytes()).splitlines()
        assert words(opened(*address.split("?"))) == words(json.loads(made[line])), address

    for preset in ("iris&method=given", "digits&pca=1", "custom"):
        (teacher := Student()).open("playground", f"preset={preset}")
        made = teacher.handle("gesture", {"gesture": {"kind": "move", "cluster": 1, "path": [[0, 0], [30, 20]]}})
        assert "edits=" in made["query"] and words(made)[2]
        assert words(opened("playground", made["query"])) == words(made)
    for query in (
        "preset=digits&standardize=1&k=12",
        "preset=wine&log=1&k=4&detail=numbers",
        "preset=iris&method=given&standardize=1&p=1&q=2&focus=1",
    ):
        assert words(opened("explore", query)) == words(Student().open("explore", query))
    assert "does not have" in str(words(opened("explore", "preset=wine&method=single")))
    for preset, scaling in product(("wine", "digits", "five-clusters"), ("", "&standardize=1", "&log=1")):
        assert "yardstick-swatch" in str(opened("explore", f"preset={preset}{scaling}")), (preset, scaling)


@pytest.mark.parametrize("host", ["site", "server"])
def test_embeds_are_bare_whole_and_legible(visit, site, request, host):
    base = request.getfixturevalue(host).url.rstrip("/")
    links = {
        "": ({"preset": "iris", "k": 3, "step": "ratio"}, "[aria-current=step]:text-is('Ratio')"),
        "playground": ({"preset": "three-blobs"}, ".board .score"),
        "learn": ({"lesson": "4-choosing-k", "slide": 1}, ".slide .result"),
    }
    for path, (query, sign) in links.items():
        link = f"{base}/{path}?{urlencode(query)}&bare=1"
        (site.root / "course.html").write_text(f'<iframe src="{link}" width="960" height="540"></iframe>')
        page = visit(site.host.replace("127.0.0.1", "school.test") + "course.html")
        frame = page.frame_locator("iframe")
        expect(frame.locator(sign)).to_be_visible()
        expect(frame.locator(":is(aside, header, .shell, .stSidebar):visible")).to_have_count(0)
        faults = frame.locator(".player, .board, .slide").first.evaluate(
            """(root) => [...root.querySelectorAll("button, p, h2, text, .formula")].filter((node) => {
                if (!node.checkVisibility({ visibilityProperty: true }) || !node.textContent) return false;
                const { left, top, right, bottom } = node.getBoundingClientRect();
                const size = parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
                return size < 10 || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
            }).map((node) => node.textContent)"""
        )
        assert faults == [], link
        page.close()


def test_a_choice_made_before_python_has_loaded_outlasts_a_change_of_dataset(visit, site):
    held = []
    page = visit(site.url, prepare=lambda page: page.route("**/worker.js", lambda route: held.append(route)))
    press(page, "More")
    page.get_by_role("combobox", name="Convention").select_option("p = 2, q = 2 (R clusterSim, NbClust)")
    expect(page.locator("[data-event=convention]")).to_have_attribute("aria-busy", "true")
    press(page, "Two moons")
    shows(page, result("moons"))
    held[0].continue_()
    shows(loaded(page), result("moons&q=2"))


def test_a_build_up_that_is_being_watched_goes_on_when_python_takes_over(visit, site):
    held = []
    page = visit(site.url, prepare=lambda page: page.route("**/worker.js", lambda route: held.append(route)))
    expect(page.locator(".sign")).to_contain_text("Loading Python")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator("[aria-current=step]")).to_have_text("Centroids")
    held[0].continue_()
    expect(loaded(page).locator("[aria-current=step]")).to_have_text("Centroids")
    page.keyboard.press("PageDown")
    expect(page.locator("[aria-current=step]")).to_have_text("Scatter")


def test_the_calculator_keeps_homework_and_two_embeds_keep_their_own(visit, site):
    frame = f'<iframe src="{site.url}calculator/?embed=1" width="960" height="540"></iframe>'
    (site.root / "homework.html").write_text(frame * 2)
    page = visit(site.host + "homework.html")
    first, second = (page.locator("iframe").nth(number).content_frame for number in range(2))
    first.get_by_role("textbox").fill("x,first,second\n0,A,A\n2,A,A\n20,B,A\n22,B,B")
    for _ in range(2):
        expect(first.get_by_test_id("answer").first).to_contain_text("1/10", timeout=LOADED)
        expect(first.get_by_text("simple calculation").first).to_be_visible()
        expect(second.get_by_test_id("answer")).to_contain_text("4/9")
        page.reload()


def test_a_platforms_own_parameter_still_finds_the_page_drawn_ahead_and_its_link(visit, site):
    page = visit(f"{site.url}?preset=iris&k=4&embed=1", prepare=without_python)
    shows(page, result("iris&k=4"))
    press(page, "Link")
    shows(visit(page.get_by_label("To this page").input_value(), prepare=without_python), result("iris&k=4"))


def test_the_course_as_one_page_needs_no_python_and_does_not_load_it(visit, site):
    page = visit(f"{site.url}learn/?lesson=all")
    expect(page.get_by_role("navigation", name="Lessons on this page")).to_be_visible()
    page.wait_for_timeout(500)
    assert page.workers == []
    press(page, "Our own lesson")
    loaded(page).go_back()
    expect(page.get_by_role("navigation", name="Lessons on this page")).to_be_visible()
    page.get_by_role("link", name="Playground").click()
    shows(page, result("five-clusters"))
    expect(page).to_have_url(re.compile("preset=five-clusters"))  # as Python spells it


def test_a_lesson_link_opens_its_lesson_whatever_scene_it_carries(visit, site):
    page = visit(f"{site.url}learn/?preset=iris&method=ward&k=3&lesson=7-outliers")
    heading = page.get_by_role("heading", level=2).text_content()
    expect(loaded(page).get_by_role("heading", level=2)).to_have_text(heading)
    assert "lesson=7-outliers" in page.url


def test_a_refusal_of_webassembly_is_named_and_the_presets_still_work(visit, site):
    with published.file_server(site.folder, {"Content-Security-Policy": "script-src 'self'"}) as strict:
        page = visit(strict)
        expect(page.get_by_text("does not allow WebAssembly")).to_be_visible(timeout=LOADED)
        press(page, "Two moons")
        shows(page, result("moons"))


def test_a_returning_browser_gets_the_new_edition_and_not_its_old_bytecode(visit, site, tmp_path):
    """The second edition has another folder, and one changed word in a module whose size is the same."""
    listed = (site.folder / "dbviz/written.txt").read_text().splitlines()
    files = {name: (site.folder / name).read_bytes() for name in (line.partition("  ")[2] for line in listed)}
    own = next(name for name in files if name.endswith("/dbviz.bin")).split("/")[1]
    changed = {
        name.replace(own, "0123456789"): data.replace(own.encode(), b"0123456789") for name, data in files.items()
    }
    changed["index.html"] = re.sub(rb'edition="\w+', b'edition="second', changed["index.html"])
    source = gzip.decompress(files[f"dbviz/{own}/dbviz.bin"]).replace(b'"In short"', b'"In brief"')
    changed["dbviz/0123456789/dbviz.bin"] = gzip.compress(source, 1)
    with published.file_server(tmp_path, {"Cache-Control": "max-age=600"}) as address:
        folder.write(tmp_path, files)
        os.utime(tmp_path / "index.html", (0, 0))
        page = loaded(visit(address))
        assert live.until(lambda: page.evaluate(KEPT_BYTECODE) > 300)
        page.goto("about:blank")
        folder.write(tmp_path, changed)
        page.goto(address)
        expect(page.get_by_text("In brief")).to_be_visible(timeout=LOADED)


def test_python_starts_though_another_tab_holds_the_kept_bytecode(visit, site):
    page = loaded(visit(site.url))
    page.evaluate(HOLD_BYTECODE)
    (other := page.context.new_page()).goto(site.url)
    loaded(other)


def test_the_apps_embed_code_keeps_what_a_hosted_service_needs(visit):
    page = visit("?preset=iris&k=4")
    press(page, "Link")
    link = unescape(re.search('src="(.+?)"', page.get_by_label("To embed").input_value())[1])
    page.goto(link.replace("k=4", "k=03"))  # the app spells this in another way
    expect(page).to_have_url(re.compile(r"k=3.*embed=true"))
    page.locator("[data-key=choose-5]").click()
    expect(page).to_have_url(re.compile(r"^(?=.*k=5)(?=.*embed=true)"))


def test_on_a_small_phone_the_header_has_room_for_every_link(visit, site):
    page = visit(site.url, size=(360, 640), prepare=without_python)
    links = page.get_by_role("navigation", name="Pages")
    expect(links.get_by_role("link")).to_have_count(4)
    assert links.evaluate("(row) => row.scrollWidth <= row.clientWidth && document.body.scrollWidth <= innerWidth")


@pytest.mark.parametrize("other", [webkit, firefox])
def test_python_starts_in_other_browsers_and_again_from_its_kept_bytecode(site, other, tmp_path):
    """Only Python can show these scenes."""
    with other(tmp_path) as browser:
        for query in ("wine&log=1&k=4", "iris&standardize=1&k=5"):
            browser.open(f"{site.url}?preset={query}")
            score = 'document.querySelector(".live [data-testid=dbi]")?.textContent ?? ""'
            assert live.until(partial(browser.evaluate, score), LOADED / 1000) == f"{result(query).score:.3f}"
