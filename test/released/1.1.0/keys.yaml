schemaVersion: 1
keys:
  keep: [N, $column]
  invert: [S, $column]
  again: [S]
  quit: [N]
asides:
  - prompt: go on
    answer: y
