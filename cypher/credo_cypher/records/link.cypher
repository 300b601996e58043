// A PulledLink after its step.
other.id, l.qs * l.qr, l.evidence, l.qualifier, l.with_ancestors, l.source, [name IN $attributes | l[name]]
