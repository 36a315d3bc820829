name: pilas-grade

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Free Pascal
        if: hashFiles('**/*.[pP][aA][sS]', '**/*.[pP][pP]', '**/*.[dDlL][pP][rR]', '**/*.[zZ][iI][pP]') != ''
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends fp-compiler bubblewrap
      - name: npm install
        run: |
          npm install --global --ignore-scripts --no-audit --no-fund ./{{package}}
      - name: pilas-grade
        run: |
          pilas-grade check --format github {{arguments}}
