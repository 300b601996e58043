RETURN collect(verdict {
  .*, grounds: null, when: verdict.when.epochSeconds * 1000000 + verdict.when.microsecond,
  withdrawn: verdict.withdrawn.epochSeconds * 1000000 + verdict.withdrawn.microsecond
}) AS verdicts
