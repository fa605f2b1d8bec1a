//go:build cgo

package ui

import (
	"errors"
	goruntime "runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
)

// hasOpened reports whether the system has made a window that was shown. Fyne only logs that it could not.
func hasOpened(window fyne.Window) bool {
	opened := true
	if native, ok := window.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			switch context {
			case driver.WindowsWindowContext{}, driver.X11WindowContext{}, driver.WaylandWindowContext{},
				driver.MacWindowContext{}:
				opened = false
			}
		})
	}
	return opened
}

const noOpenGLOnWindows = `The designer needs OpenGL 2.1, which this desktop does not have.
That is common on virtual and remote desktops.

Mesa's software OpenGL is enough, and needs no administrator:

1. Download the latest mesa3d-VERSION-release-msvc.7z from https://github.com/pal1000/mesa-dist-win/releases.
2. Copy all the .dll files from its folder x64 into the folder that has mapwright-designer.exe.
3. Start the designer again.

On a computer with a graphics card, you can install its maker's driver instead.
The commands of mapwright.exe work without OpenGL.`

func noOpenGLError() error {
	if goruntime.GOOS == "windows" {
		return errors.New(noOpenGLOnWindows) //nolint:staticcheck // It is shown in a dialog.
	}
	return errors.New("the designer needs OpenGL 2.1, which this display does not have. " +
		"Mesa's software OpenGL is enough: on Debian and Ubuntu, install libgl1-mesa-dri")
}
