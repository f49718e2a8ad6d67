"""The Model Context Protocol over standard input and output, on the official SDK."""

from functools import partial
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from pokegym import __version__
from pokegym.errors import PokegymError
from pokegym.images import encoded
from pokegym.server.client import Client
from pokegym.server.mcp.tools import McpTools, skill


def serve_stdio(client: Client) -> None:
    """Offers a server's game as tools, until the MCP client closes the standard input."""
    tools = McpTools(client)
    try:
        anyio.run(_serve, tools)
    finally:
        tools.close()


async def _serve(tools: McpTools) -> None:
    one_by_one = anyio.Lock()  # a model's parallel calls are played in the order that they came
    in_thread: Any = partial(anyio.to_thread.run_sync, abandon_on_cancel=True)

    async def list_tools(_: Any, __: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        try:
            listed = await in_thread(tools.listed)
        except PokegymError as error:
            raise MCPError(types.INTERNAL_ERROR, str(error)) from None
        return types.ListToolsResult(tools=list(map(_tool, listed)))

    async def call_tool(_: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            async with one_by_one:
                parts = await in_thread(tools.call, call.name, call.arguments or {})
        except PokegymError as error:
            return types.CallToolResult(content=[_content(str(error))], is_error=True)
        return types.CallToolResult(content=list(map(_content, parts)))

    server = Server(
        "pokegym",
        version=__version__,
        instructions=skill().split("---\n", 2)[-1].strip(),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


def _tool(tool: dict[str, Any]) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=tool["read_only"], destructive_hint=False, open_world_hint=False
    )
    return types.Tool(
        name=tool["name"],
        description=tool["description"],
        input_schema=tool["parameters"],
        annotations=hints,
    )


def _content(part: str | bytes) -> types.ContentBlock:
    if isinstance(part, bytes):
        return types.ImageContent(data=encoded(part), mime_type="image/png")
    return types.TextContent(text=part.encode(errors="replace").decode())
