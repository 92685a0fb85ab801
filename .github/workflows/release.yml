# A tag such as v0.2.0 becomes a release, with the archives that action.yml and users fetch.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: make deps release dist
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: |
            build/kiln-*.tar.gz
            build/kiln-*.zip
          if-no-files-found: error
  attach:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archives
      # The files are named after the tag, so a tag that is not the source's version fails here.
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          kiln=kiln-${GITHUB_REF_NAME#v}
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." \
            "$kiln.tar.gz" "$kiln-linux-x86_64.tar.gz" "$kiln-windows-x86_64.zip"
