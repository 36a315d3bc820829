schemaVersion: 1
name: cuentas
parts:
  doble:
    kind: functions
    functions:
      doble: { arguments: { n: 0..9 } }
  suma: { kind: program, compare: numbers, inputs: ["2\n5\n", "30\n4\n"] }
