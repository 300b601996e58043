"""The long-running service: an HTTP API, and a worker that scores what is pending."""
