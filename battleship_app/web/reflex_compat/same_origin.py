"""Makes one production build work under any host name and port."""

from typing import Unpack

from reflex.plugins import Plugin, PreCompileContext

_BAKED_IN = "getBackendURL(EVENTURL)"
_FROM_THE_PAGE = (
    '(import.meta.env.PROD ? new URL("/_event", location.origin.replace(/^http/, "ws"))'
    " : getBackendURL(env.EVENT))"
)


class SameOriginSocket(Plugin):
    """Reflex bakes the socket's address into the build. This takes it from the page instead."""

    def pre_compile(self, **context: Unpack[PreCompileContext]) -> None:
        context["add_modify_task"]("utils/state.js", _connect_to_own_origin)


def _connect_to_own_origin(script: str) -> str:
    if _BAKED_IN not in script and _FROM_THE_PAGE not in script:
        raise RuntimeError("Reflex's state.js has changed: mend SameOriginSocket to match.")
    return script.replace(_BAKED_IN, _FROM_THE_PAGE)
