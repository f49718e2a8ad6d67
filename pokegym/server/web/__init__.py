"""HTTP and WebSockets, over a `Service`."""
