"""The nonredundant database of Chen et al.: making it, searching it and judging that search."""
