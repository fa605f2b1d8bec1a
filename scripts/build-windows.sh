#!/bin/sh
# Builds the command line and the designer for Windows in bin/dist/windows, each with an icon and version information.
set -eu
cd "$(dirname "$0")/.."
dist=$PWD/bin/dist/windows
version=$(sed -n 's/^const Version = "\(.*\)"/\1/p' cli/cli.go)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOBIN=$work go install github.com/tc-hib/go-winres@v0.3.3
rsvg-convert --width 256 --height 256 --output "$work/icon.png" assets/icons/app.svg

# The manifest lets a path be longer than 260 characters, and has the designer scale itself.
add_resources() {
	cat >"$work/winres.json" <<END
{
  "RT_GROUP_ICON": {"GLFW_ICON": {"0000": "icon.png"}},
  "RT_MANIFEST": {"#1": {"0409": {"minimum-os": "win10", "execution-level": "as invoker",
    "dpi-awareness": "per monitor v2", "long-path-aware": true, "use-common-controls-v6": true}}},
  "RT_VERSION": {"#1": {"0000": {
    "fixed": {"file_version": "${version%-*}.0", "product_version": "${version%-*}.0"},
    "info": {"0409": {"ProductName": "Mapwright", "FileDescription": "$2", "OriginalFilename": "$1",
      "FileVersion": "$version", "ProductVersion": "$version", "LegalCopyright": "The Mapwright authors"}}}}}
}
END
	"$work/go-winres" patch --in "$work/winres.json" --no-backup "$dist/$1"
}

export GOOS=windows GOARCH=amd64
# Go leaves an executable alone if it was built from the same source, and so would keep older resources.
rm -f "$dist"/*.exe
CGO_ENABLED=0 go build -trimpath -ldflags=-s -o "$dist/mapwright.exe" .
add_resources mapwright.exe "Mapwright command line"
CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc go build -trimpath -ldflags='-s -H=windowsgui' -o "$dist/mapwright-designer.exe" .
add_resources mapwright-designer.exe "Mapwright"
scripts/third-party-notices.sh >"$dist/third-party-notices.txt"
