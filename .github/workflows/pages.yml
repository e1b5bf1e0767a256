# Publishes the site on GitHub Pages. docs/deploy.md has the one setting that it needs.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - name: Keep tools and compiled models between runs
        uses: actions/cache@v6
        with:
          path: ~/.cache/pqlab
          key: pqlab-${{ runner.os }}-${{ hashFiles('package-lock.json', 'scripts/**', 'rtl/**', 'hls/**') }}
          restore-keys: pqlab-${{ runner.os }}-
      - name: Build the course's site, or the whole kit's
        run: |
          if [ -f course.toml ]; then
            npm run -s pqlab -- course build course.toml --out "$RUNNER_TEMP/site"
          else
            npm run build
            mv dist "$RUNNER_TEMP/site"
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
