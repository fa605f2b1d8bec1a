#!/bin/sh
# Packs the binaries in bin/ as an archive, a .deb and a zip for Windows, in bin/dist.
set -eu
cd "$(dirname "$0")/.."
umask 022

version=$(bin/mapwright --version | awk '{print $NF}')
architecture=$(dpkg --print-architecture)
name=mapwright-$version-linux-$architecture
dist=$PWD/bin/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$dist"

# The archive is a prefix, such as /usr/local or ~/.local. The .deb has the same under /usr.
prefix=$work/$name
install -D -s -t "$prefix/bin" bin/mapwright bin/mapwright-headless
install -D -m 644 assets/mapwright.desktop "$prefix/share/applications/mapwright.desktop"
install -D -m 644 assets/icons/app.svg "$prefix/share/icons/hicolor/scalable/apps/mapwright.svg"
install -D -m 644 -t "$prefix/share/mapwright/examples" assets/examples/*.json
install -D -m 644 -t "$prefix/share/doc/mapwright" README.md CHANGELOG.md
install -m 644 LICENSE "$prefix/share/doc/mapwright/copyright"
scripts/third-party-notices.sh >"$prefix/share/doc/mapwright/third-party-notices.txt"
cp -R docs "$prefix/share/doc/mapwright/"
for completion in bash:bash-completion/completions/mapwright zsh:zsh/vendor-completions/_mapwright \
	fish:fish/vendor_completions.d/mapwright.fish; do
	file=$prefix/share/${completion#*:}
	mkdir -p "$(dirname "$file")"
	bin/mapwright completion "${completion%%:*}" >"$file"
done
tar -C "$work" --owner=0 --group=0 -czf "$dist/$name.tar.gz" "$name"

mkdir -p "$work/root/DEBIAN" "$work/debian"
mv "$prefix" "$work/root/usr"
# dpkg-shlibdeps wants to be in a source package, and an empty one will do.
touch "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O root/usr/bin/mapwright)
# The window loads these as it opens, so the binary does not name them.
loaded="libx11-6, libxcursor1, libxi6, libxinerama1, libxrandr2, libwayland-cursor0, libwayland-egl1, libxkbcommon0"
cat >"$work/root/DEBIAN/control" <<END
Package: mapwright
Version: $(echo "$version" | tr - "~")
Architecture: $architecture
Maintainer: The Mapwright authors
Section: devel
Priority: optional
Installed-Size: $(du -sk "$work/root/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, $loaded
Description: desktop designer for data mappings
 Link sources, transformations and targets on a canvas, see the rows at every
 node, and run the mapping from the command line.
END
dpkg-deb --root-owner-group -Zgzip --build "$work/root" "$dist/mapwright_${version}_$architecture.deb"

windows=mapwright-$version-windows-amd64
cp -R "$dist/windows" "$work/$windows"
cp -R README.md CHANGELOG.md docs "$work/$windows/"
cp LICENSE "$work/$windows/LICENSE.txt"
cp -R assets/examples "$work/$windows/"
rm -f "$dist/$windows.zip"
(cd "$work" && zip -qr "$dist/$windows.zip" "$windows" -x '*.go')
