"""Clusters of proteins, as clustering programs and UniRef give them."""
