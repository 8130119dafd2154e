"""Record the README's animation: ``python -m tests.browser.picture``."""

import io

from PIL import Image

from tests import live

MOVING, RESTING = 70, 1100  # milliseconds that a frame is shown


def record(page):
    def snap(duration):
        shot = Image.open(io.BytesIO(page.screenshot()))
        return shot.resize((1024, 576), Image.Resampling.LANCZOS), duration

    page.wait_for_selector("[data-key=dot-10]")
    page.wait_for_timeout(1000)
    yield snap(2 * RESTING)
    page.keyboard.press("PageDown")  # fetches the build-up, which the paused clock would hold up
    page.wait_for_selector("[aria-current=step]")
    page.wait_for_timeout(1500)
    yield snap(RESTING)
    page.clock.pause_at("2030-01-02")
    for _ in range(12):
        page.keyboard.press("PageDown")
        for _ in range(5):
            page.clock.run_for(150)
            yield snap(MOVING)
        page.clock.run_for(300)
        yield snap(RESTING)


if __name__ == "__main__":
    with live.chromium() as browser, live.serving(live.streamlit_run()) as server:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.clock.install(time="2030-01-01")
        page.goto(server.url)
        frames, durations = zip(*record(page), strict=True)
    path = live.ROOT / "docs" / "explore.webp"
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=list(durations), loop=0, quality=80)
