"""The MCP server, which is a client of the HTTP one."""
