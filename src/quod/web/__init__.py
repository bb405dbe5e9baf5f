"""The Workbench: local pages and an HTTP API over the same library as the command line."""
