from dbviz import cache
from dbviz.app import prose
from dbviz.choose_k import sweep


def test_the_curve_fills_in_as_it_goes(app, monkeypatch):
    cache.forget()
    monkeypatch.setattr(prose, "_REDRAW_SECONDS", 0)
    drawn, so_far = [], sweep.so_far

    def watched(plan):
        curve = so_far(plan)
        drawn.append(sum(not trial.is_pending for trial in curve.trials))
        return curve

    monkeypatch.setattr(sweep, "so_far", watched)
    app("preset=iris")
    assert sorted(set(drawn)) == list(range(10))
