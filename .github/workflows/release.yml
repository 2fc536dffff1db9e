# Builds the app for three systems. A tag such as v1.0 also drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, since the app needs a C library at least as recent as the one it was built on.
          - { os: ubuntu-22.04, name: linux, cloudflared: cloudflared-linux-amd64 }
          - { os: macos-14, name: macos, cloudflared: cloudflared-darwin-arm64.tgz }
          - { os: windows-2022, name: windows, cloudflared: cloudflared-windows-amd64.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PYTHON: python
      TABLEE_BUNDLE: build/bundle
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Fetch cloudflared and its licence
        env:
          GH_TOKEN: ${{ github.token }}
          ASSET: ${{ matrix.cloudflared }}
        run: |
          mkdir -p "$TABLEE_BUNDLE"
          cd "$TABLEE_BUNDLE"
          gh release download --repo cloudflare/cloudflared --pattern "$ASSET"
          case "$ASSET" in
            *.tgz) tar -xzf "$ASSET" && rm "$ASSET" ;;
            *.exe) mv "$ASSET" cloudflared.exe ;;
            *) mv "$ASSET" cloudflared ;;
          esac
          chmod +x cloudflared*
          gh api repos/cloudflare/cloudflared/license -H "Accept: application/vnd.github.raw" > LICENSE

      - name: Build the folder
        if: matrix.name != 'windows'
        env:
          NAME: ${{ matrix.name }}
        run: |
          make app
          dist/Tablee/tablee odds 2d6
          dist/Tablee/cloudflared --version
          tar -czf "dist/Tablee-$NAME.tar.gz" -C dist Tablee

      - name: Build the installer
        if: matrix.name == 'windows'
        run: |
          choco install --yes --no-progress nsis
          PATH="$PATH:/c/Program Files (x86)/NSIS" packaging/windows.sh
          build/windows/Tablee/tablee.exe odds 2d6
          build/windows/Tablee/cloudflared.exe --version

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/Tablee-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" Tablee-* --repo "$GITHUB_REPOSITORY" --draft --title "Tablée $GITHUB_REF_NAME" --notes "See CHANGELOG.md."
