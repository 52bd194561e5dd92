"""State as plain JSON, for `state=` and `--state FILE`."""

from collections.abc import Mapping
from typing import Any

from pommel.errors import BadSave, quoted
from pommel.kernel import codec
from pommel.kernel.game import AnyGame
from pommel.kernel.state import Scene

FORMAT = 1


def save_state(game: AnyGame, scene: Scene[Any]) -> dict[str, Any]:
    state: dict[str, Any] = codec.plain(scene)
    state["game"], state["format"] = game.id, FORMAT
    return state


def open_state(game: AnyGame, state: object) -> Scene[Any]:
    if not isinstance(state, Mapping) or "game" not in state or "format" not in state:
        raise BadSave("This is not a state that pommel wrote: it names no game and format.", field="state")
    if type(state["format"]) is not int:
        raise BadSave(f"This state is damaged: its format {quoted(state['format'])} is not a number.", field="state")
    if state["format"] != FORMAT:
        raise BadSave(f"This state has format {quoted(state['format'])}; upgrade pommel to read it.", field="state")
    if state["game"] != game.id:
        raise BadSave(f"This state is for {quoted(state['game'])}, not {game.id}.", field="state")
    scene: Any = Scene
    body = {key: value for key, value in state.items() if key not in ("game", "format")}
    return codec.typed(body, scene[game.creature], "The state")  # type: ignore[no-any-return]
