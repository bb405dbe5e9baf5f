"""quod's tools for coding agents, over the Model Context Protocol. Each is a thin call into the library."""
