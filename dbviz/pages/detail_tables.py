"""The tables under Explore's map, as HTML."""

from dbviz.datasets.scaling import Scaling
from dbviz.explain.profiles import profiles_of
from dbviz.figures import tables
from dbviz.pages import checks
from dbviz.pages.state import State
from dbviz.scene.scene import Scene


def profiles(state: State) -> str:
    scene, scored = state.scene, state.scene.scored()
    return tables.profile_table(scored, profiles_of(scene.unscaled, scored.partition, scene.log), _about_units(scene))


def _about_units(scene: Scene) -> str:
    if scene.edits:
        return "These are the edited points."
    if scene.log:
        return "The means are in the table’s own units. How far they stand out is measured on the logs."
    return "" if scene.scaling == Scaling.AS_IT_IS else "The means are in the table’s own units, before scaling."


def numbers(state: State) -> str:
    scored = state.scene.scored()
    both = tables.cluster_table(scored) + tables.ratio_matrix(scored)
    return f'<div class="tables">{both}</div>{checks.cross_check_html(scored, state.host)}'
