"""The parts of the page that every editor has: its toolbar, its brush's size and cursor, and their keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import icon_button, slider, switch
from earthworks.browser.dom import Child, el, rebuilt, watch
from earthworks.browser.keys import Shortcut
from earthworks.browser.touch import for_this_device
from earthworks.core.params import IntParam
from earthworks.editor.drawing import DrawingEditor
from earthworks.editor.editor import Editor
from earthworks.editor.gestures import Gestures
from earthworks.editor.tool import Tool
from earthworks.views.shared.ui.view import Topic

_ARROW = 30


def toolbar(editor: Editor[Any]) -> Js:
    def chosen(tool: Tool[Any]) -> bool:
        return editor.tool is tool

    buttons = [
        icon_button(
            tool.label,
            partial(editor.choose, tool),
            tool.icon,
            tool.key.upper(),
            aria_pressed=partial(chosen, tool),
        )
        for tool in editor.tools
    ]
    element = el(
        "div", "panel toolbar", buttons, role="toolbar", aria_label="Tools", aria_orientation="vertical"
    )
    watch(element, lambda: editor.tool, lambda tool: reveal(buttons[editor.tools.index(tool)]))
    return element


def reveal(chosen: Js) -> None:
    """Scroll a row or a column that is too long for the window until a button is clear of its arrow."""
    strip = chosen.parentElement
    left = chosen.offsetLeft + chosen.offsetWidth + _ARROW - strip.clientWidth
    top = chosen.offsetTop + chosen.offsetHeight + _ARROW - strip.clientHeight
    strip.scrollLeft = min(max(strip.scrollLeft, left), chosen.offsetLeft)
    strip.scrollTop = min(max(strip.scrollTop, top), chosen.offsetTop)


def tool_options(editor: Editor[Any], extras: Callable[[], Child] = lambda: None) -> Js:
    """Build the chosen tool's name, help and sliders, followed by the view's `extras`."""

    def build() -> object:
        tool = editor.tool
        about = el(
            "p",
            "about",
            el("b", "", lambda: editor.described_tool.label),
            el("span", "", lambda: _tool_help(editor.described_tool)),
        )
        size = tool.size and slider(tool.size, lambda: editor.radius, lambda size, _: editor.set_radius(size))
        return about, size, [setting(param) for param in tool.params], extras()

    def setting(param: IntParam) -> Js:
        settings = editor.settings
        return slider(
            param, lambda: settings[param.name], lambda value, _: settings.update({param.name: value})
        )

    return rebuilt(el("div", "tool-options"), lambda: id(editor.tool), build)


def outline_switch(editor: DrawingEditor[Any]) -> Child:
    """Build the switch that makes the chosen tool's shape an outline, if it can be one."""
    state = editor.tool_state
    if not editor.tool.stroke_class.can_be_hollow:
        return None
    return switch("Outline only", lambda: state.hollow, partial(setattr, state, "hollow"))


def _tool_help(tool: Tool[Any]) -> str:
    return for_this_device(f"{tool.help} The right button {tool.opposite}." if tool.opposite else tool.help)


def tool_guide(editor: Editor[Any]) -> list[Topic]:
    return [Topic(tool.label, _tool_help(tool), tool.icon, tool.key.upper()) for tool in editor.tools]


def tool_shortcuts(editor: Editor[Any], tools: Sequence[Tool[Any]] = ()) -> list[Shortcut]:
    """List the keys of the editor's tools, or of all the `tools` that its toolbar can come to hold."""

    def shortcut(tool: Tool[Any]) -> Shortcut:
        return Shortcut((tool.key,), "", partial(editor.choose, tool), applies=lambda: tool in editor.tools)

    return [
        *map(shortcut, tools or editor.tools),
        Shortcut(("[",), "Smaller brush", partial(editor.nudge_size, -1), repeats=True),
        Shortcut(("]",), "Larger brush", partial(editor.nudge_size, 1), repeats=True),
    ]


class Cursor:
    """An outline that follows the pointer."""

    def __init__(self, brush: Callable[[], tuple[str, float]], gestures: Gestures, scene: Js) -> None:
        """`brush` gives its shape and its radius in the world. A radius of 0 says that it cannot work."""
        self._brush, self._gestures, self._scene = brush, gestures, scene
        self._paths = [el("path", "halo"), el("path")]
        self._element = el("svg", "cursor", self._paths, aria_hidden=True)
        self._style = self._element.style
        self._shape: object = None
        self._place: object = None
        scene.append(self._element)

    def update(self) -> None:
        gestures, (cursor, reach) = self._gestures, self._brush()
        hover, radius = gestures.hover, reach * gestures.camera.zoom
        mode = "grab" if gestures.grabbing else "away" if not hover else "brush" if reach else "barred"
        if (shape := (mode, cursor, radius)) != self._shape:
            self._shape, self._scene.dataset.pointer = shape, mode
            for path in self._paths:
                path.setAttribute("d", _outline(cursor, radius))
        if hover and hover[:2] != self._place:
            self._place = hover[:2]
            self._style.transform = f"translate({hover.x}px, {hover.y}px)"


class BrushCursor(Cursor):
    """An outline of what an editor's tool will reach."""

    def __init__(self, editor: Editor[Any], gestures: Gestures, scene: Js) -> None:
        super().__init__(lambda: (editor.tool.cursor, editor.radius), gestures, scene)


def _outline(cursor: str, r: float) -> str:
    """Return the SVG path of a cursor of this shape and radius."""
    if cursor == "bite":
        return f"M{-r} 0Q0 {2 * r} {r} 0z"
    if cursor == "columns":
        return f"M{-r} 0C{-r / 2} 0 {-r / 2} {-r / 3} 0 {-r / 3}S{r / 2} 0 {r} 0M{-r} -7v14M{r} -7v14"
    return f"M{-r} 0a{r} {r} 0 0 0 {2 * r} 0a{r} {r} 0 0 0 {-2 * r} 0"
