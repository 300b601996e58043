"""The `credo` command. It parses, calls the library and prints."""
