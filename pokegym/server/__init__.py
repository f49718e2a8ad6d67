"""Playing over HTTP and MCP, and the dashboard."""
