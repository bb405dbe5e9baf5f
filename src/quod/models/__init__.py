"""Talking to a language model over the OpenAI-compatible chat API. It knows nothing of problems or proofs."""

from quod.errors import ModelError
from quod.models.client import Message, Model, Usage
from quod.models.replies import Reply

__all__ = ["Message", "Model", "ModelError", "Reply", "Usage"]
