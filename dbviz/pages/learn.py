"""Learn: the lessons, with practice and a reference beside them."""

from dbviz.learn import course
from dbviz.pages import boards, parts, slides
from dbviz.pages.controls import listing, words
from dbviz.pages.parts import Parts
from dbviz.pages.state import State
from dbviz.slides import course_page
from dbviz.web.markup import markdown_to_html


def describe(state: State) -> Parts:
    lessons, view = course.load(state.host.content), state.view
    name, _ = place = lessons.place(view)
    faults = words(*lessons.faults, style="dbviz-notice error")
    yield parts.sidebar(listing("Lessons", "lesson", name, lessons.contents), *faults)
    yield from parts.notices("missing-lesson", lessons.missing(view))
    if name == course.PRACTICE:
        from dbviz.pages import practice, worksheet  # a published site's other pages need not wait for these

        papers = worksheet.papers(*practice.chosen_set(view))
        yield parts.main("practice", practice.practice(view, state.progress, papers))
    elif name == course.REFERENCE:
        text = markdown_to_html(course.REFERENCE_FILE.read_text(encoding="utf-8"))
        yield parts.text("reference", f'<div class="dbviz reference"><div class="prose">{text}</div></div>')
    elif name not in lessons.lessons:
        yield parts.main("course", course_page.html(lessons, state.is_narrow))
    else:
        slide = boards.slide_with_board(state)
        attempt = boards.attempt_at(state, slide) if slide else None
        yield parts.main("slide", slides.slide(lessons, place, boards.screen_of(state), state.progress, attempt))
