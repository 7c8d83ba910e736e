# Publishes the static edition on GitHub Pages. It has not been tried on GitHub yet.
# In the repository's settings, set the source of Pages to "GitHub Actions", then run this workflow.
name: Publish the site

on:
  workflow_dispatch:
  # To publish every change, add:
  # push:
  #   branches: [main]

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - run: ./run site --out _site # Add --with DIR for a game of your own.
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v4
