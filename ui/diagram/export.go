package diagram

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"path/filepath"
	"strings"

	"mapwright/runtime"
	"mapwright/ui/picker"
)

// exporter saves the diagram as a picture.
type exporter struct{ *view }

func (e exporter) exportSVG() { e.chooseDiagramFile(".svg", e.writeSVG) }
func (e exporter) exportPNG() { e.chooseDiagramFile(".png", e.writePNG) }

func (e exporter) chooseDiagramFile(extension string, write func(path string)) {
	stem := e.Mapping().Name
	if path := e.Path(); path != "" {
		stem = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	picker.Save(e.window, picker.Options{
		Title: "Export the diagram", Action: "Export", Dir: e.Dir(), Name: stem + extension,
		Extensions: []string{extension}, ConfirmReplace: true,
	}, func(path string) {
		// This also prevents replacing the mapping or its data with a picture by mistake.
		if !strings.EqualFold(filepath.Ext(path), extension) {
			e.Refuse(fmt.Errorf("the diagram was not exported: the file name must end in %q", extension))
			return
		}
		e.Say("Exporting " + path + "…")
		write(path)
	})
}

func (e exporter) writeSVG(path string) {
	svg := e.graph.SVG()
	e.writeDiagram(path, func() ([]byte, error) { return svg, nil })
}

// writePNG draws one tile at a time, so that the window stays responsive.
func (e exporter) writePNG(path string) {
	raster, task := e.graph.Rasterize(), e.scheduler.NewTask()
	var drawTile func()
	drawTile = func() {
		if !raster.DrawNextTile() {
			task.Start(func(context.Context) func() { return drawTile })
			return
		}
		e.writeDiagram(path, func() ([]byte, error) {
			var data bytes.Buffer
			err := png.Encode(&data, raster.Image)
			return data.Bytes(), err
		})
	}
	drawTile()
}

func (e exporter) writeDiagram(path string, encode func() ([]byte, error)) {
	e.scheduler.NewTask().Start(func(context.Context) func() {
		data, err := encode()
		if err == nil {
			err = runtime.WriteFile(path, data)
		}
		if err != nil {
			return func() { e.Refuse(fmt.Errorf("the diagram was not exported: %w", err)) }
		}
		return func() { e.Say("Exported " + path) }
	})
}
