"""Shows and changes the trust profile."""

from credo.session import FilePath, Session
from credo.store.metrics import adopt_profile
from credo.store.settling import changing
from credo.trust import Profile


def profile(session: Session) -> Profile:
    """The trust profile in force."""

    if not session.own_server and not session.workspace.exists:
        return Profile.read("default")
    return session.graph().state().profile


def apply_profile(session: Session, profile: FilePath) -> Profile:
    """Rewrite every stored metric under `default`, `paper` or the profile in a file."""

    chosen = Profile.read(profile)
    graph = session.graph(create=True)
    graph.catch_up()
    with changing(graph) as state:
        chosen.check(state.schema)
        if state.profile.text != chosen.text:
            adopt_profile(graph, chosen.text)
    return chosen
