"""Recognizes the error of a handler that was under way when its worker began to stop."""

from reflex_base.event.processor.event_processor import QueueShutDown


def is_shutdown(exception: Exception) -> bool:
    return isinstance(exception, QueueShutDown)
