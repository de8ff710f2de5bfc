"""An assistant's tools, as `GET /tools` tells of them."""

from ovon.assistant import Caller, Host
from ovon.react import ReActAssistant
from ovon.react.forms.form import Form
from ovon.tasks.shapes import ToolInfo
from ovon.tools.base import DEFAULT_TIMEOUT
from ovon.tools.defining import AnyTool, collect, tools_of


def describe_tools(host: Host, caller: Caller) -> list[ToolInfo]:
    assistant = host._selection.current(host.endpoint).assistant
    if isinstance(assistant, ReActAssistant):
        tools = assistant._prepare().tools + [t for each in host._attached for t in each._offers]
    else:
        tools = collect(tools_of(assistant))
    return [_described(tool) for tool in tools if tool._is_for(caller)]


def _described(tool: AnyTool) -> ToolInfo:
    """Who else may use it is no business of this caller's."""
    options = tool._options
    confirm = options.get("confirm", isinstance(tool, Form))
    return ToolInfo(
        name=tool.name,
        description=tool.description,
        parameters=tool.schema,
        permissions={"callers": "anybody" if options.get("allow") is None else "chosen"},
        preferences={name: bool(options.get(name)) for name in ("return_direct", "always")},
        restrictions={
            "confirm": "sometimes" if callable(confirm) else "always" if confirm else "never",
            "timeout": options.get("timeout", DEFAULT_TIMEOUT),
        },
    )
