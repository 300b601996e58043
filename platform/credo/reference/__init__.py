"""The loaded records and links as arrays, and as overlays change them."""
