"""The workspace and its SQLite file."""

from quod.store.database import connect, transaction
from quod.store.workspace import Workspace, find_workspace, open_store, user_store_path

__all__ = ["Workspace", "connect", "find_workspace", "open_store", "transaction", "user_store_path"]
