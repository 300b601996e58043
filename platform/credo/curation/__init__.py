"""The curator's workbench: why this answer, what if, the last word, and handing it on."""
