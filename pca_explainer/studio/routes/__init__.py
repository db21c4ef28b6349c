"""The studio's addresses, by screen. A handler that is not async runs in a thread of its own."""
