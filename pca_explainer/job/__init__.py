"""The render job: workers, cache, voice, joining."""
