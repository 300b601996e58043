"""UniProtKB entries as text, XML and JSON. All three make the same claims."""
