package canvas

import (
	"encoding/xml"
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSVGHasAllTextAsTextWhateverTheView(t *testing.T) {
	const markup = `</text><a href="x">&`
	scene := sampleScene()
	scene.Notes = []Note{{ID: "note", Text: markup + "\nbell\a", At: fyne.NewPos(-4000, 0)}}
	r := newHarness(t, scene)
	plain := r.SVG()
	r.zoomTo(2)
	r.Select(boxes("source"))
	assert.Equal(t, plain, r.SVG())

	var file struct {
		Texts []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal(plain, &file))
	assert.Subset(t, file.Texts, []string{markup, "bell\uFFFD", "SOURCE", "PHONE", "TARGET"})
}

func TestRasterHasTheWholeSceneAtDoubleSize(t *testing.T) {
	scene, red := sampleScene(), color.NRGBA{R: 0xff, A: 0xff}
	scene.Boxes[2].Accent = red
	r := newHarness(t, scene)
	raster, all := r.Rasterize(), r.layout.extent().grow(viewMargin, viewMargin)
	r.SetScene(Scene{})
	for done := false; !done; {
		done = raster.DrawNextTile()
	}
	assert.Equal(t, int(2*all.width()), raster.Image.Bounds().Dx())
	for x := 670; x < 820; x++ {
		require.Equal(t, red, raster.Image.At(2*(x-int(all.left)), 2*(62-int(all.top))),
			"the header has a seam at %d", x)
	}
}
