"""The commands that show and change the trust profile."""

from typing import TYPE_CHECKING

from credo.database.access import Access, FilePath
from credo.store.metrics import adopt_profile
from credo.store.settling import changing

if TYPE_CHECKING:
    from credo.trust import Profile


class TrustCommands(Access):
    def profile(self) -> "Profile":
        """The trust profile in force."""
        from credo.trust import Profile

        if not self.own_server and not self.workspace.exists:
            return Profile.read("default")
        return self._graph().state().profile

    def apply_profile(self, profile: FilePath) -> "Profile":
        """Rewrite every stored metric under `default`, `paper` or the profile in a file."""
        from credo.trust import Profile

        chosen = Profile.read(profile)
        graph = self._graph(create=True)
        with changing(graph) as state:
            chosen.check(state.schema)
            if state.profile.text != chosen.text:
                adopt_profile(graph, chosen.text)
        return chosen
