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
      - name: Compilers
        if: hashFiles({{filesThatNeedThem}}) != ''
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends {{systemPackages}}
          # Ubuntu 24.04 does not let bubblewrap start otherwise. Older kernels have no such setting.
          sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0 || true
      - name: npm install
        run: |
          npm install --global --ignore-scripts --no-audit --no-fund ./{{package}} {{typeCheckers}}
      - name: pilas-grade
        run: |
          pilas-grade check --format github --allow-unsandboxed {{arguments}}
