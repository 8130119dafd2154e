"""Undo and redo."""

from dataclasses import dataclass, field

from dbviz.scene.scene import Scene

_STEPS = 200


def _bare(scene: Scene) -> Scene:
    """A copy that has not worked out its points, so a long history holds edits and no arrays."""
    return scene.but()


@dataclass
class History:
    scene: Scene
    past: list[Scene] = field(default_factory=list)
    undone: list[Scene] = field(default_factory=list)
    shelved: Scene | None = None  # the last edited scene that was left behind
    fixed_edits: int = 0  # so many came with the scene, and are not the visitor's to undo

    def go(self, scene: Scene) -> None:
        """Show another scene. A change of data can be undone, and so can a new partition of edited data."""
        old = self.scene
        has_new_data = scene.unscaled is not old.unscaled and scene.unscaled.digest != old.unscaled.digest
        if has_new_data or (old.edits and scene.description != old.description):
            self.past, self.undone = [*self.past[-_STEPS:], _bare(old)], []
        if old.edits and (scene.source is not old.source or not scene.edits):
            self.shelved = _bare(old)
        self._arrive(scene)

    def start(self, scene: Scene) -> None:
        """Begin afresh, as for a task: there is nothing before this scene to go back to."""
        self.go(scene)
        self.past, self.undone, self.fixed_edits = [], [], len(scene.edits)

    def forget_tables(self) -> None:
        """Let go of every table of the visitor's but the one on screen."""

        def is_kept(scene: Scene) -> bool:
            return bool(scene.slug) or scene.source is self.scene.source

        self.past, self.undone = list(filter(is_kept, self.past)), list(filter(is_kept, self.undone))
        self.shelved = self.shelved if self.shelved and is_kept(self.shelved) else None

    @property
    def can_undo(self) -> bool:
        return bool(self.past) or self.can_reset

    def undo(self) -> None:
        """After a reload there is no past, but the link still lists the edits."""
        if not self.can_undo:
            return
        scene = self.scene
        self.undone.append(_bare(scene))
        if self.past:
            self._arrive(self.past.pop())
        else:  # the first edit only put the scene on the board
            self._arrive(scene.with_edits(scene.edits[:-1]) if len(scene.edits) > 2 else scene.unedited())

    @property
    def can_reset(self) -> bool:
        return len(self.scene.edits) > self.fixed_edits

    def reset(self) -> None:
        scene = self.scene
        self.go(scene.with_edits(scene.edits[: self.fixed_edits]) if self.fixed_edits else scene.unedited())

    def redo(self) -> None:
        if self.undone:
            self.past.append(_bare(self.scene))
            self._arrive(self.undone.pop())

    def _arrive(self, scene: Scene) -> None:
        if self.shelved and (self.shelved.source, self.shelved.edits) == (scene.source, scene.edits):
            self.shelved = None
        if scene.source is not self.scene.source:
            self.fixed_edits = 0
        self.scene = scene
