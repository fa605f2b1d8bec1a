//go:build cgo

package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	goruntime "runtime"
	"sync"
	"syscall"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	_ "mapwright/ui/locale" // Keeps Fyne from logging an error as it is loaded.
	"mapwright/ui/look"
	"mapwright/ui/recovery"
	"mapwright/ui/shortcut"
)

var errNoDisplay = errors.New(`there is no display to open the designer on; ` +
	`to run a mapping without one, use "mapwright run MAPPING"`)

// pollInterval is how soon a change on disk is noticed. Polling, unlike notification, works on network drives too.
const pollInterval = time.Second

// Run opens the designer, on the file or folder at path unless that is empty, and returns when its last window closes.
func Run(path, version string) error {
	if goruntime.GOOS != "windows" && !shortcut.OnMac && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return errNoDisplay
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: "mapwright", Name: appName, Version: version, Icon: look.AppIcon(),
		Migrations: map[string]bool{"fyneDo": true},
	})
	host := app.New()
	stopAnimations(host)
	a := newApplication(fyne.Do)
	a.preferences.theme().apply()
	finish := func() {}
	dir, noFolder := recovery.UserDir()
	if noFolder == nil {
		a.copies = recovery.NewStore(dir)
		finish = sync.OnceFunc(a.copies.Close)
	}
	// After a signal or a panic too, this writes the last edits.
	defer finish()
	ending, end := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	a.onEnd = end
	context.AfterFunc(ending, func() { exitIfStuck(finish) })
	d, err := firstWindow(a)
	if err != nil {
		return err
	}
	if path != "" {
		d.open(path)
	}
	if d.front == nil && !d.hasProject() {
		d.showStart()
	}
	if noFolder != nil {
		d.showError(noRecovery, noFolder)
	}
	host.Lifecycle().SetOnEnteredForeground(a.claimMenuBar)
	polls := time.NewTicker(pollInterval)
	defer polls.Stop()
	host.Lifecycle().SetOnStarted(func() {
		if a.copies != nil {
			d.findUnsavedWork(func() {})
		}
		go func() {
			for range polls.C {
				fyne.Do(a.poll)
			}
		}()
	})
	d.window.CenterOnScreen()
	d.window.Show()
	if !hasOpened(d.window) {
		return noOpenGLError()
	}
	host.Run()
	return nil
}

// exitIfStuck ends the program if Fyne has not done so a second after the last window closed.
// Fyne 2.8 can deadlock as it stops (runGL in its glfw driver). It queues the OnStopped event, empties the main
// loop's queue and only then marks that queue as closed. An event that arrives between the last two steps waits for
// ever, and Run waits for that event. Fyne has no way to avoid this, so only a timer can end the program.
func exitIfStuck(finish func()) {
	time.Sleep(time.Second)
	finish()
	os.Exit(0)
}

// firstWindow turns a panic into an error. Fyne panics here if it cannot reach the display.
func firstWindow(a *application) (d *designer, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%w (%v)", errNoDisplay, fault)
		}
	}()
	return a.newWindow(), nil
}
