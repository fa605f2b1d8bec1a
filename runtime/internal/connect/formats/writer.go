package formats

import (
	"io"

	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/textfile"
)

// NewWriter returns a writer of the file's format. An idle one holds next to nothing, so a run may have thousands open.
func NewWriter(out connect.Output) (connect.Writer, error) {
	if err := firstProblem(out.File, true); err != nil {
		return nil, err
	}
	if !out.File.Append && !KeepsOtherContent(out.File) {
		out.Existing = io.NewSectionReader(nil, 0, 0)
	}
	if out.File.IsGzipped() {
		return textfile.NewGzipWriter(out, codecOf(out.File).Create)
	}
	return codecOf(out.File).Create(out)
}

// NewPartWriter is [NewWriter] for a later part of a file that several targets write. It continues the existing
// content as appending does, but a text file's part has its own header if its settings say so.
func NewPartWriter(out connect.Output) (connect.Writer, error) {
	out.File.IsLaterPart, out.File.Append = true, out.File.EffectiveFormat().Info().Text
	return NewWriter(out)
}
