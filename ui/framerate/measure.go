//go:build cgo

package main

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"mapwright/canvas"
	"mapwright/ui"
)

const (
	settling = 3 * time.Second // for the window to open and its first preview to arrive
	duration = 2 * time.Second
	radius   = 40 // of the circle that the pointer follows
)

// measure opens the designer, which must have the main goroutine, and drives it from another.
func measure(path string) error {
	done := make(chan error, 1)
	go func() {
		time.Sleep(settling)
		done <- drive()
		fyne.Do(fyne.CurrentApp().Quit)
	}()
	if err := ui.Run(path, ""); err != nil {
		return err
	}
	return <-done
}

func drive() error {
	var g *canvas.Graph
	var boxes []canvas.Box
	fyne.DoAndWait(func() {
		g, _ = fyne.CurrentApp().Driver().AllWindows()[0].Canvas().Focused().(*canvas.Graph)
		if g != nil {
			boxes = g.Scene().Boxes
		}
	})
	if g == nil {
		return errors.New("the canvas does not have the focus")
	}
	pan := func() float64 {
		return circle(g, desktop.MouseButtonTertiary, func() fyne.Position { return middle(g) })
	}
	if len(boxes) == 0 {
		return json.NewEncoder(os.Stdout).Encode([]rate{{"pan", pan()}})
	}
	// The widest node and the start of a chain beside it are the busiest part of the mapping.
	widest := canvas.Pin{Box: boxes[0].ID, Row: canvas.Whole}
	header := func() fyne.Position {
		at, _ := g.Locate(widest, canvas.SideHeader)
		return at
	}
	var rates []rate
	for _, view := range []struct {
		name string
		zoom float32
	}{{"overview", 0}, {"smallest boxes", 0.85}, {"actual size", 1}} {
		fyne.DoAndWait(func() {
			g.Fit()
			if view.zoom > 0 {
				for g.InOverview() || g.Zoom() < view.zoom {
					g.ZoomIn()
				}
				press(g, desktop.MouseButtonTertiary, header())
				dragTo(g, fyne.NewPos(140*view.zoom+radius, 2*radius))
				g.DragEnd()
			}
		})
		rates = append(rates, rate{view.name + ", pan", pan()},
			rate{view.name + ", drag", circle(g, desktop.MouseButtonPrimary, header)})
	}
	return json.NewEncoder(os.Stdout).Encode(rates)
}

func middle(g *canvas.Graph) fyne.Position { return fyne.NewPos(g.Size().Width/2, g.Size().Height/2) }

func press(g *canvas.Graph, button desktop.MouseButton, at fyne.Position) {
	g.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: button})
}

func dragTo(g *canvas.Graph, at fyne.Position) {
	g.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: at}})
}

// circle drags round a circle, one step for each frame, and returns the frames a second. Fyne ticks animations
// once before each frame that it paints.
func circle(g *canvas.Graph, button desktop.MouseButton, start func() fyne.Position) float64 {
	var from fyne.Position
	fyne.DoAndWait(func() {
		from = start()
		press(g, button, from)
	})
	time.Sleep(settling / 3) // a press selects, which starts a preview

	var frames int
	var began time.Time
	var perSecond float64
	steps := fyne.NewAnimation(time.Second, func(float32) {
		frames++
		sin, cos := math.Sincos(float64(frames) / 8)
		dragTo(g, from.AddXY(radius*float32(sin), radius*float32(1-cos)))
	})
	steps.RepeatCount = fyne.AnimationRepeatForever
	fyne.DoAndWait(func() {
		began = time.Now()
		steps.Start()
	})
	time.Sleep(duration)
	fyne.DoAndWait(func() {
		steps.Stop()
		perSecond = float64(frames) / time.Since(began).Seconds()
		dragTo(g, from)
		g.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
		g.DragEnd()
	})
	return perSecond
}
